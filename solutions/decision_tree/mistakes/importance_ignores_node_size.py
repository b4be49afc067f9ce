"""You count a question that few rows reach as much as one that they all reach. Multiply each
impurity by its number of labels."""

CARDS = ["feature-importance"]


def _removals(tree, rows, labels, impurity):
    if not isinstance(tree, tuple):
        return
    feature, threshold, *subtrees = tree
    sides = _divide(rows, labels, feature, threshold)
    after = sum(len(side) * impurity(side) for _, side in sides)
    yield feature, impurity(labels) - after / len(labels)
    for subtree, side in zip(subtrees, sides, strict=True):
        yield from _removals(subtree, *side, impurity)
