"""Every branch of your first question is a leaf. Grow each branch in the same way, from its own
rows."""

CARDS = ["hunts-algorithm"]


def hunt_tree(rows, labels, measure):
    if len(set(labels)) == 1:
        return _majority(labels)
    attribute = _best_attribute(rows, labels, measure)
    if attribute is None:
        return _majority(labels)
    rows_with = _by_value(rows, rows, attribute)
    labels_with = _by_value(rows, labels, attribute)
    return attribute, {value: _majority(labels_with[value]) for value in rows_with}
