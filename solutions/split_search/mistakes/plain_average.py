"""Your score gives both sides the same weight, which favours cutting off a single row. Each side
should count in proportion to its size."""

CARDS = ["gini-split"]


def _score(left, right):
    return (_gini(left) + _gini(right)) / 2
