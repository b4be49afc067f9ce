"""Flashcards: decks, scheduling and review history."""
