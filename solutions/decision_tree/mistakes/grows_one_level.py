"""Both sides of your first question become leaves. Grow each side in the same way, from its own
rows, with one level less."""

CARDS = ["tree-depth"]


def grow_tree(rows, labels, max_depth, find_split):
    split = find_split(rows, labels) if _may_split(labels, max_depth) else None
    if split is None:
        return majority_label(labels)
    feature, threshold, _ = split
    sides = _divide(rows, labels, feature, threshold)
    left, right = (grow_tree(*side, 0, find_split) for side in sides)
    return feature, threshold, left, right
