"""Measure how many wrong programs the tests catch. docs/tests.md has the method and the figures.

edits.py makes the mutants: programs that are one small edit away from a right one. pools.py has the
inputs that decide which mutants are really wrong, and running.py runs a mutant on an input.
"""
