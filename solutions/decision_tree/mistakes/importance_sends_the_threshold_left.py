"""Your importance sends a row whose value equals the threshold to the left. Divide the rows as
predict does: it goes right."""

import math

CARDS = ["split-threshold"]


def _removals(tree, rows, labels, impurity):
    if not isinstance(tree, tuple):
        return
    feature, threshold, *subtrees = tree
    sides = _divide(rows, labels, feature, math.nextafter(threshold, math.inf))
    after = sum(len(side) * impurity(side) for _, side in sides)
    yield feature, len(labels) * impurity(labels) - after
    for subtree, side in zip(subtrees, sides, strict=True):
        yield from _removals(subtree, *side, impurity)
