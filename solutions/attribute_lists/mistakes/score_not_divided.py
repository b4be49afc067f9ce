"""You weight each side by its size, but never divide by the number of entries. The weights must add
up to 1."""

CARDS = ["gini-split"]


def _score(below, totals):
    sides = (below, totals - below)
    return sum(side.total() * _gini(side) for side in sides)
