"""You pass max_depth on unchanged, so the limit is never reached. One question has now been asked,
so both sides have one fewer left."""

CARDS = ["tree-depth"]


def grow_tree(rows, labels, max_depth, find_split):
    split = find_split(rows, labels) if _may_split(labels, max_depth) else None
    if split is None:
        return majority_label(labels)
    feature, threshold, _ = split
    sides = _divide(rows, labels, feature, threshold)
    return feature, threshold, *(grow_tree(*side, max_depth, find_split) for side in sides)
