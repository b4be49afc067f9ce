"""You try only feature 0, and the best question may be about any of them. Is your return inside the
loop over features?"""

CARDS = ["best-split"]


def _features(rows):
    return [0]
