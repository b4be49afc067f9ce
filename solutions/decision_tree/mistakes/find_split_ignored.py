"""Your grow_tree finds its own Gini questions. Call the find_split that is passed in, so that it
works with any way of choosing."""

CARDS = ["cart"]


def grow_tree(rows, labels, max_depth, find_split):
    split = _gini_split(rows, labels) if _may_split(labels, max_depth) else None
    if split is None:
        return majority_label(labels)
    feature, threshold, _ = split
    sides = _divide(rows, labels, feature, threshold)
    left, right = (grow_tree(*side, max_depth - 1, find_split) for side in sides)
    return feature, threshold, left, right
