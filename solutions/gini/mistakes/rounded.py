"""Your gini is rounded. Two splits can differ by very little, so return the full value, and round
only when you print."""

CARDS = ["gini-formula"]


def gini(labels):
    return round(
        sum(count * (len(labels) - count) / len(labels) ** 2 for count in _counts(labels)), 3
    )
