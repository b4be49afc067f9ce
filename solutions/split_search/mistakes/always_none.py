"""You return None even when the rows can be divided. Does your search give up at the first question
that is no good, or never record or return the best one?"""

CARDS = ["best-split"]


def best_split(rows, labels):
    return None
