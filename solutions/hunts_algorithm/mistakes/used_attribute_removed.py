"""You cut the chosen attribute out of the rows, so the later ones change their numbers. Keep the
rows whole: that attribute has one value in each branch, and is not usable again."""

CARDS = ["hunts-algorithm"]


def hunt_tree(rows, labels, measure):
    if len(set(labels)) == 1:
        return _majority(labels)
    attribute = _best_attribute(rows, labels, measure)
    if attribute is None:
        return _majority(labels)
    rows_with = _by_value(rows, [row[:attribute] + row[attribute + 1 :] for row in rows], attribute)
    labels_with = _by_value(rows, labels, attribute)
    return attribute, {
        value: hunt_tree(rows_with[value], labels_with[value], measure) for value in rows_with
    }
