"""You take a plain mean of the two sides' impurities. Weight each by its share of the entries."""

CARDS = ["gini-split"]


def _score(below, totals):
    sides = (below, totals - below)
    return sum(_gini(side) for side in sides) / 2
