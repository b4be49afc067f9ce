"""You subtract the two sides' impurities as they are. Multiply each by the number of labels on that
side."""

CARDS = ["feature-importance"]


def _removals(tree, rows, labels, impurity):
    if not isinstance(tree, tuple):
        return
    feature, threshold, *subtrees = tree
    sides = _divide(rows, labels, feature, threshold)
    after = sum(impurity(side) for _, side in sides)
    yield feature, len(labels) * impurity(labels) - after
    for subtree, side in zip(subtrees, sides, strict=True):
        yield from _removals(subtree, *side, impurity)
