"""While growing, a row whose value equals the threshold does not reach your right side, which can
leave it empty. Whatever is not below the threshold goes right."""

import math

CARDS = ["split-threshold"]


def grow_tree(rows, labels, max_depth, find_split):
    split = find_split(rows, labels) if _may_split(labels, max_depth) else None
    if split is None:
        return majority_label(labels)
    feature, threshold, _ = split
    sides = _divide(rows, labels, feature, math.nextafter(threshold, math.inf))
    left, right = (grow_tree(*side, max_depth - 1, find_split) for side in sides)
    return feature, threshold, left, right
