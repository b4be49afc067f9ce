"""Levelcheck: grades Python exercises and runs quizzes."""

__version__ = "0.1.0"
