"""You divide the labels by position, but the rows by the question. Each label must go to the same
side as its own row."""

CARDS = ["cart"]


def grow_tree(rows, labels, max_depth, find_split):
    split = find_split(rows, labels) if _may_split(labels, max_depth) else None
    if split is None:
        return majority_label(labels)
    feature, threshold, _ = split
    (low, _), (high, _) = _divide(rows, labels, feature, threshold)
    sides = (low, labels[: len(low)]), (high, labels[len(low) :])
    left, right = (grow_tree(*side, max_depth - 1, find_split) for side in sides)
    return feature, threshold, left, right
