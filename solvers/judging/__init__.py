"""Judge an output: accept or reject it, and then explain a rejection.

    matching.py      accepts or rejects the output by its tokens, as a judge does
    output.py        splits a rejected output into lines
    explaining.py    chooses one of two ways to find each case's part of those lines:
      pairing.py       an output of values alone is paired with the answer, line by line
      search.py        any other text is searched, after echo.py has found the input in it
    mistakes.py      describes what is wrong with one case, as does each problem's judge.py
    verdict.py       runs these steps, and collects the facts in a Verdict
    messages.py      writes a Verdict's message from its facts

A *row* is a line of our answer. A *line* is a line of the user's output.
The *echo* is the input, where a console window shows it among the output.
A *line of values* has only numbers, the answer's names and the punctuation of a printed list.
"""
