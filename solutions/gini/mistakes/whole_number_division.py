"""Your shares are cut down to whole numbers, so every mixed group scores 1. Look at the difference
between / and //."""

CARDS = ["gini-formula"]


def gini(labels):
    return 1 - sum((count // len(labels)) ** 2 for count in _counts(labels)) if labels else 0.0
