"""Your branches get their own rows but the labels of all the rows. Divide the labels in the same
way as the rows."""

CARDS = ["hunts-algorithm"]


def hunt_tree(rows, labels, measure):
    if len(set(labels)) == 1:
        return _majority(labels)
    attribute = _best_attribute(rows, labels, measure)
    if attribute is None:
        return _majority(labels)
    rows_with = _by_value(rows, rows, attribute)
    return attribute, {
        value: hunt_tree(rows_with[value], labels[: len(rows_with[value])], measure)
        for value in rows_with
    }
