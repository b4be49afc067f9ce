import numpy as np


def majority_label(labels):
    classes, counts = np.unique(labels, return_counts=True)
    return classes[counts.argmax()]


def predict(tree, row):
    match tree:
        case (feature, threshold, left, right):
            return predict(left if row[feature] < threshold else right, row)
    return tree


def grow_tree(rows, labels, max_depth, find_split):
    x, y = np.array(rows), np.array(labels)
    can_grow = max_depth and (y != y[0]).any()
    split = find_split([*map(tuple, x)], list(y))
    if split is None or not can_grow:
        return majority_label(y)
    below = x[:, split[0]] < split[1]
    sides = [grow_tree(x[mask], y[mask], max_depth - 1, find_split) for mask in (below, ~below)]
    return [*split[:2], *sides]


def gini_split(rows, labels):
    one_hot = np.array(labels)[:, None] == np.unique(labels)
    found = []
    for feature, column in zip(np.arange(len(rows[0])), np.transpose(rows), strict=True):
        values = np.unique(column)
        for threshold in (values[1:] + values[:-1]) / 2:
            sides = one_hot[column < threshold], one_hot[column >= threshold]
            purity = sum(len(side) * (side.mean(axis=0) ** 2).sum() for side in sides)
            found.append((purity, feature, threshold))
    return (*max(found)[1:], 0.0) if found else None


def cart_tree(rows, labels, max_depth):
    return grow_tree(rows, labels, max_depth, gini_split)


def feature_importance(tree, rows, labels, impurity):
    x, y = np.array(rows), np.array(labels)
    removed = np.zeros(x.shape[1])

    def visit(node, here):
        own = here.sum() * impurity(y[here].tolist())
        if isinstance(node, tuple):
            below = x[:, node[0]] < node[1]
            after = visit(node[2], here & below) + visit(node[3], here & ~below)
            removed[node[0]] += own - after
        return own

    visit(tree, np.ones(len(x), dtype=bool))
    return removed / (removed.sum() or 1)
