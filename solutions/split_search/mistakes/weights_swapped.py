"""You weigh each side's impurity by the size of the other side."""

CARDS = ["gini-split"]


def _score(left, right):
    return (len(right) * _gini(left) + len(left) * _gini(right)) / len(left + right)
