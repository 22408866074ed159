"""Build and run one user's program, score it, and shrink an input on which it fails.

Nothing here prints. A program goes through these files:

1. sources.py decodes the files of code, and lists the programs that they could make.
2. choosing.py runs each of those on the sample, to find the program that the user meant.
3. building.py compiles that program, with the commands in languages.py.
4. runner.py runs a command within limits. It starts the command through launcher.py, with the
   variables of environments.py, and for `grade` inside sandbox.py.
5. program.py turns a run into a JudgedRun (judged_run.py). causes.py words crashes and limits.
6. scoring.py runs the test set for a score. stress.py searches for a small failing input.
"""
