"""You make a leaf of a small node even when its labels differ. Only purity, the depth limit or
having no question stops growth."""

CARDS = ["cart"]


def grow_tree(rows, labels, max_depth, find_split):
    split = find_split(rows, labels) if _may_split(labels, max_depth) and len(rows) > 2 else None
    if split is None:
        return majority_label(labels)
    feature, threshold, _ = split
    sides = _divide(rows, labels, feature, threshold)
    left, right = (grow_tree(*side, max_depth - 1, find_split) for side in sides)
    return feature, threshold, left, right
