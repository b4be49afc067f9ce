"""You add the right side's impurity. Both sides are what remains after the question, so subtract
both."""

CARDS = ["feature-importance"]


def _removals(tree, rows, labels, impurity):
    if not isinstance(tree, tuple):
        return
    feature, threshold, *subtrees = tree
    sides = _divide(rows, labels, feature, threshold)
    after = len(sides[0][1]) * impurity(sides[0][1]) - len(sides[1][1]) * impurity(sides[1][1])
    yield feature, len(labels) * impurity(labels) - after
    for subtree, side in zip(subtrees, sides, strict=True):
        yield from _removals(subtree, *side, impurity)
