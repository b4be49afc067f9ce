"""You look up a row's label with rows.index, which finds the first equal row. Equal rows may have
different labels, so walk along both lists together."""

CARDS = ["cart"]


def grow_tree(rows, labels, max_depth, find_split):
    split = find_split(rows, labels) if _may_split(labels, max_depth) else None
    if split is None:
        return majority_label(labels)
    feature, threshold, _ = split
    sides = _divide(rows, [labels[rows.index(row)] for row in rows], feature, threshold)
    left, right = (grow_tree(*side, max_depth - 1, find_split) for side in sides)
    return feature, threshold, left, right
