"""You make a leaf when the score is 0. That score means a perfect question, so ask it: the stub
says to ignore the score."""

CARDS = ["cart"]


def grow_tree(rows, labels, max_depth, find_split):
    split = find_split(rows, labels) if _may_split(labels, max_depth) else None
    if split is None or split[2] == 0:
        return majority_label(labels)
    feature, threshold, _ = split
    sides = _divide(rows, labels, feature, threshold)
    left, right = (grow_tree(*side, max_depth - 1, find_split) for side in sides)
    return feature, threshold, left, right
