"""Your tree ignores max_depth, even when it is 0. A node with no questions left is a leaf."""

CARDS = ["tree-depth"]


def grow_tree(rows, labels, max_depth, find_split):
    split = find_split(rows, labels) if len(set(labels)) > 1 else None
    if split is None:
        return majority_label(labels)
    feature, threshold, _ = split
    sides = _divide(rows, labels, feature, threshold)
    left, right = (grow_tree(*side, max_depth - 1, find_split) for side in sides)
    return feature, threshold, left, right
