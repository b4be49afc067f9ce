"""The students' copy of a course: releasing it, and packing a submission from it.

`contents` selects the files, `leaks` rejects any that reveal hidden code, and `directory` writes
them without overwriting edits.
"""
