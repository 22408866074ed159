"""Grade a class: divide its files among the students, score each student, and save the rows.

Nothing here prints. A class goes through these files:

1. listing.py lists the files of a folder or a zip.
2. unwrapping.py finds the class's entries: the files, folders and zips that students handed in.
3. students.py groups the entries by student, from the entries' names.
4. roster.py runs those three steps, and returns the students.
5. submissions.py reads one student's code, and grader.py scores the program in that code.
6. gradebook.py saves each row and its feedback. editable_csv.py keeps what the teacher typed.
"""
