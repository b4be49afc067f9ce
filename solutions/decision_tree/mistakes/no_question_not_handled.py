"""You unpack the answer of find_split without looking at it. When it is None, the node must become
a leaf."""

CARDS = ["majority-leaf", "input-checks"]


def grow_tree(rows, labels, max_depth, find_split):
    if not _may_split(labels, max_depth):
        return majority_label(labels)
    feature, threshold, _ = find_split(rows, labels)
    sides = _divide(rows, labels, feature, threshold)
    return feature, threshold, *(grow_tree(*side, max_depth - 1, find_split) for side in sides)
