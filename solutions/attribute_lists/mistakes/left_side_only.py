"""Your score has only the side below the threshold. Add the other side, whose counts are the totals
minus the running counts."""

CARDS = ["gini-split"]


def _score(below, totals):
    sides = (below,)
    return sum(side.total() * _gini(side) for side in sides) / totals.total()
