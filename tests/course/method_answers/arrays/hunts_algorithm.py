import numpy as np


def bin_values(values, edges):
    return np.searchsorted(edges, values, side="right")


def hunt_tree(rows, labels, measure):
    x, y = np.array(rows), np.array(labels)
    classes, counts = np.unique(y, return_counts=True)
    usable = np.flatnonzero((x != x[0]).any(axis=0))
    if len(classes) == 1 or len(usable) == 0:
        return classes[counts.argmax()]
    scores = [measure([list(y[column == v]) for v in np.unique(column)]) for column in x.T[usable]]
    best = usable[np.argmax(scores)]
    masks = {value: x[:, best] == value for value in np.unique(x[:, best])}
    return best, {value: hunt_tree(x[mask], y[mask], measure) for value, mask in masks.items()}


def classify(tree, row, default):
    try:
        while isinstance(tree, tuple):
            tree = tree[1][row[tree[0]]]
    except KeyError:
        return default
    return tree


def tree_rules(tree, names):
    def walk(node, conditions):
        if isinstance(node, tuple):
            for value, child in node[1].items():
                yield from walk(child, (*conditions, f"{names[node[0]]} = {value}"))
        else:
            yield f"IF {' AND '.join(conditions)} THEN {node}" if conditions else f"ALWAYS {node}"

    return np.array(sorted(walk(tree, ())))
