"""You never try the last feature. The labels come in a list of their own, so every item of a row is
a feature."""

CARDS = ["best-split"]


def _features(rows):
    return range(len(rows[0]) - 1)
