"""You take only questions that score below 0.5. A best split can score 0.5, and with three classes
or more it can score higher."""

CARDS = ["gini-worst", "best-split"]


def best_split(rows, labels):
    return _lowest(split for split in _splits(rows, labels) if split[2] < 0.5)
