"""When find_split returns None, your leaf takes the first label. The labels there are mixed, so
take the majority."""

CARDS = ["majority-leaf"]


def grow_tree(rows, labels, max_depth, find_split):
    split = find_split(rows, labels) if _may_split(labels, max_depth) else None
    if split is None:
        return labels[0] if max_depth > 0 else majority_label(labels)
    feature, threshold, _ = split
    sides = _divide(rows, labels, feature, threshold)
    left, right = (grow_tree(*side, max_depth - 1, find_split) for side in sides)
    return feature, threshold, left, right
