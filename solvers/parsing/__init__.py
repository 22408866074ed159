"""The strict parser: it reads tokens in the judge's format, and guesses nothing.

A problem states the format of one case by calling the methods of cursor.py. parser.py repeats that
for each case. format_errors.py has the messages for a line or a value that does not fit.
"""
