"""You go on splitting rows that all have the same label. Such a node is a leaf."""

CARDS = ["hunt-stopping"]


def hunt_tree(rows, labels, measure):
    attribute = _best_attribute(rows, labels, measure)
    if attribute is None:
        return _majority(labels)
    rows_with = _by_value(rows, rows, attribute)
    labels_with = _by_value(rows, labels, attribute)
    return attribute, {
        value: hunt_tree(rows_with[value], labels_with[value], measure) for value in rows_with
    }
