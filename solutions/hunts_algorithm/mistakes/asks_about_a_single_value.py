"""You ask about an attribute that has only one value at that node, which makes a question with one
branch. An attribute is usable only with two or more."""

CARDS = ["hunt-stopping"]


def hunt_tree(rows, labels, measure, used=()):
    unused = [attribute for attribute in range(len(rows[0])) if attribute not in used]
    if len(set(labels)) == 1 or not unused:
        return _majority(labels)
    best = max(unused, key=lambda a: measure(list(_by_value(rows, labels, a).values())))
    labels_with = _by_value(rows, labels, best)
    return best, {
        value: hunt_tree(part, labels_with[value], measure, (*used, best))
        for value, part in _by_value(rows, rows, best).items()
    }
