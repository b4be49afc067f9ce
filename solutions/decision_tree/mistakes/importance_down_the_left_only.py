"""Your importance never visits the right subtree. The questions on both sides remove impurity."""

CARDS = ["feature-importance"]


def _removals(tree, rows, labels, impurity):
    if not isinstance(tree, tuple):
        return
    feature, threshold, *subtrees = tree
    sides = _divide(rows, labels, feature, threshold)
    after = sum(len(side) * impurity(side) for _, side in sides)
    yield feature, len(labels) * impurity(labels) - after
    for subtree, side in [(subtrees[0], sides[0])]:
        yield from _removals(subtree, *side, impurity)
