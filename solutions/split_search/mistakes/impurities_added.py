"""Your score adds the impurities of the two sides. It should be their average, weighted by size."""

CARDS = ["gini-split"]


def _score(left, right):
    return _gini(left) + _gini(right)
