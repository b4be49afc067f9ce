"""Your leaves hold the label of their first row. A leaf that stops early is still mixed, and must
hold the majority label."""

CARDS = ["majority-leaf"]


def grow_tree(rows, labels, max_depth, find_split):
    split = find_split(rows, labels) if _may_split(labels, max_depth) else None
    if split is None:
        return labels[0]
    feature, threshold, _ = split
    sides = _divide(rows, labels, feature, threshold)
    return feature, threshold, *(grow_tree(*side, max_depth - 1, find_split) for side in sides)
