"""Quizzes, flashcards and a learner's progress."""
