"""You weight each side by the size of the other. A side's impurity counts for its own entries."""

CARDS = ["gini-split"]


def _score(below, totals):
    sides = (below, totals - below)
    return sum((totals.total() - side.total()) * _gini(side) for side in sides) / totals.total()
