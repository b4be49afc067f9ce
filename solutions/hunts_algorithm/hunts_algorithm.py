"""Hunt's algorithm. A leaf is a label; a question is (attribute, {value: tree})."""

from bisect import bisect_right


def bin_values(values, edges):
    return [bisect_right(edges, value) for value in values]


def _majority(labels):
    return max(sorted(set(labels)), key=labels.count)


def _by_value(rows, items, attribute):
    """Group `items`, which has one item for each row, by the rows' values of an attribute."""
    groups = {}
    for row, item in zip(rows, items, strict=True):
        groups.setdefault(row[attribute], []).append(item)
    return groups


def _best_attribute(rows, labels, measure):
    """None if no attribute is usable."""
    scores = {}
    for attribute, _ in enumerate(rows[0]):
        groups = list(_by_value(rows, labels, attribute).values())
        if len(groups) > 1:
            scores[attribute] = measure(groups)
    return max(scores, key=scores.get, default=None)


def hunt_tree(rows, labels, measure):
    if len(set(labels)) == 1:
        return _majority(labels)
    attribute = _best_attribute(rows, labels, measure)
    if attribute is None:
        return _majority(labels)
    rows_with = _by_value(rows, rows, attribute)
    labels_with = _by_value(rows, labels, attribute)
    return attribute, {
        value: hunt_tree(rows_with[value], labels_with[value], measure) for value in rows_with
    }


def classify(tree, row, default):
    while isinstance(tree, tuple):
        attribute, branches = tree
        if row[attribute] not in branches:
            return default
        tree = branches[row[attribute]]
    return tree


def _paths(tree, names):
    """For each leaf, the conditions on the way to it and its label."""
    if not isinstance(tree, tuple):
        return [([], tree)]
    attribute, branches = tree
    return [
        ([f"{names[attribute]} = {value}", *conditions], label)
        for value, subtree in branches.items()
        for conditions, label in _paths(subtree, names)
    ]


def tree_rules(tree, names):
    return [
        f"IF {' AND '.join(conditions)} THEN {label}" if conditions else f"ALWAYS {label}"
        for conditions, label in _paths(tree, names)
    ]
