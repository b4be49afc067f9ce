"""You find the right question, but report how much it lowers the impurity. The score is the
weighted Gini that is left after the split."""

CARDS = ["gini-split"]


def best_split(rows, labels):
    best = _lowest(_splits(rows, labels))
    return best and (*best[:2], _gini(labels) - best[2])
