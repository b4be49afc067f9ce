"""Only the root question counts in your importance. Send each side's rows on down its subtree, and
add what those questions remove."""

CARDS = ["feature-importance"]


def _removals(tree, rows, labels, impurity):
    if not isinstance(tree, tuple):
        return
    feature, threshold, *_subtrees = tree
    sides = _divide(rows, labels, feature, threshold)
    after = sum(len(side) * impurity(side) for _, side in sides)
    yield feature, len(labels) * impurity(labels) - after
