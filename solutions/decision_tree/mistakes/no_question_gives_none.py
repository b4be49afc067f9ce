"""When find_split returns None, you put None in the tree. That node is a leaf with the majority
label of its rows."""

CARDS = ["majority-leaf"]


def grow_tree(rows, labels, max_depth, find_split):
    split = find_split(rows, labels) if _may_split(labels, max_depth) else None
    if split is None:
        return None if _may_split(labels, max_depth) else majority_label(labels)
    feature, threshold, _ = split
    sides = _divide(rows, labels, feature, threshold)
    left, right = (grow_tree(*side, max_depth - 1, find_split) for side in sides)
    return feature, threshold, left, right
