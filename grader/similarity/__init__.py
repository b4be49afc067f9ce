"""Finds solutions that may have been copied, from their syntax trees. No solution is executed."""
