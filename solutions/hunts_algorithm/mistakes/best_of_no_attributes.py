"""When no attribute is usable, you take the best of an empty list. Make a leaf with the most common
label there."""

CARDS = ["hunt-stopping", "input-checks"]


def hunt_tree(rows, labels, measure):
    if len(set(labels)) == 1:
        return _majority(labels)
    attribute = _best_attribute(rows, labels, measure)
    if attribute is None:
        return max([])
    rows_with = _by_value(rows, rows, attribute)
    labels_with = _by_value(rows, labels, attribute)
    return attribute, {
        value: hunt_tree(rows_with[value], labels_with[value], measure) for value in rows_with
    }
