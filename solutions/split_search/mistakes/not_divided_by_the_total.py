"""You find the right question, but your score grows with the number of rows. The weights of the two
sides must add up to 1."""

CARDS = ["gini-split"]


def _score(left, right):
    return len(left) * _gini(left) + len(right) * _gini(right)
