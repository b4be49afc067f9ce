"""You do not square the shares. They add up to 1, so every side looks pure."""

CARDS = ["gini-split"]


def _gini(counts):
    return 1 - sum((count / counts.total()) for count in counts.values())
