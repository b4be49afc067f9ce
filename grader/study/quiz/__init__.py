"""Quizzes: loading, drawing questions and scoring answers."""
