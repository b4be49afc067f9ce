"""Only the last feature can win. Do you start your best so far afresh for each feature? It should
last through all of them."""

CARDS = ["best-split"]


def _features(rows):
    return [len(rows[0]) - 1]
