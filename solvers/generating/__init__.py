"""Make inputs that are within the judge's limits.

A problem's family makes a draft for each case. drafts.py turns drafts into the text of an input,
and shrinks them when a program fails. testset.py uses drafts.py to make each problem's fixed
tests, and chooses the quick tests among them.
"""
