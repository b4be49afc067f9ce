"""You take every row to have exactly two features. Let the length of a row tell you how many there
are."""

CARDS = ["best-split"]


def _features(rows):
    return range(2)
