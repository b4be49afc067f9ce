"""You score every question on all the rows. A question sees only the rows that reach it, so pass
each side's rows and labels down."""

CARDS = ["feature-importance"]


def _removals(tree, rows, labels, impurity):
    if not isinstance(tree, tuple):
        return
    feature, threshold, *subtrees = tree
    sides = _divide(rows, labels, feature, threshold)
    after = sum(len(side) * impurity(side) for _, side in sides)
    yield feature, len(labels) * impurity(labels) - after
    for subtree in subtrees:
        yield from _removals(subtree, rows, labels, impurity)
