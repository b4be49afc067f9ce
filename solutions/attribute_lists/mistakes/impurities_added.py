"""You add the two sides' impurities as they are. Weight each by its share of the entries."""

CARDS = ["gini-split"]


def _score(below, totals):
    sides = (below, totals - below)
    return sum(map(_gini, sides))
