"""Pictures drawn with a student's solution.

`figures` and `calls` are the public API for picture files. They and `picture_runner` are sent to
the guest as source, so they import only the standard library.
"""
