"""You merge a question whose two sides give the same label. That is pruning, and the stub asks you
to keep the question."""

CARDS = ["cart"]


def grow_tree(rows, labels, max_depth, find_split):
    split = find_split(rows, labels) if _may_split(labels, max_depth) else None
    if split is None:
        return majority_label(labels)
    feature, threshold, _ = split
    sides = _divide(rows, labels, feature, threshold)
    left, right = (grow_tree(*side, max_depth - 1, find_split) for side in sides)
    if left == right and not isinstance(left, tuple):
        return left
    return feature, threshold, left, right
