"""Gradescope's autograder: the zip that a teacher uploads, and the code that runs from it."""

from grader.lms.gradescope.package import write_autograder

__all__ = ["write_autograder"]
