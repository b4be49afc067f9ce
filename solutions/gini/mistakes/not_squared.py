"""Your gini is always 0. The shares of a group add up to 1, so something must happen to each share
before you add it. If you do square them, check that the result is not cut down to a whole
number."""

CARDS = ["gini-formula"]


def gini(labels):
    return 1 - sum(count / len(labels) for count in _counts(labels)) if labels else 0.0
