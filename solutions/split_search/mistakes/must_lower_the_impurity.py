"""You return None when no question lowers the impurity. A best split is wanted even then, since a
later question may finish what it starts. None is only for rows that cannot be divided."""

CARDS = ["best-split"]


def best_split(rows, labels):
    return _lowest(split for split in _splits(rows, labels) if split[2] < _gini(labels) - 1e-12)
