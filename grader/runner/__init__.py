"""Runs a suite in a trusted process against a solution in a guest, and computes the score."""
