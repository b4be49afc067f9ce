"""Your right side has only the labels that are also on the left. Loop over the totals, since a
label that you have not passed yet is missing from the running counts."""

CARDS = ["running-counts"]


def _score(below, totals):
    rest = totals.total() - below.total()
    right_gini = 1 - sum(((totals[label] - below[label]) / rest) ** 2 for label in below)
    return (below.total() * _gini(below) + rest * right_gini) / totals.total()
