"""You score the right side with the counts of the whole list. What has been passed must be taken
off them."""

CARDS = ["running-counts"]


def _score(below, totals):
    share_below = below.total() / totals.total()
    return share_below * _gini(below) + (1 - share_below) * _gini(totals)
