"""Only one side of your question gets a smaller max_depth. The question counts for the rows of both
sides."""

CARDS = ["tree-depth"]


def grow_tree(rows, labels, max_depth, find_split):
    split = find_split(rows, labels) if _may_split(labels, max_depth) else None
    if split is None:
        return majority_label(labels)
    feature, threshold, _ = split
    sides = _divide(rows, labels, feature, threshold)
    left = grow_tree(*sides[0], max_depth - 1, find_split)
    right = grow_tree(*sides[1], max_depth, find_split)
    return feature, threshold, left, right
