"""Reads a download into each student's files, and matches submissions with the roster."""
