"""You choose an attribute that has only one value at the node, so its one branch gets all the rows
again and the recursion never ends. Only attributes with two or more values are usable."""

CARDS = ["hunt-stopping"]


def _best_attribute(rows, labels, measure):
    scores = {}
    for attribute, _ in enumerate(rows[0]):
        groups = list(_by_value(rows, labels, attribute).values())
        if len(set(rows)) > 1:
            scores[attribute] = measure(groups)
    return max(scores, key=scores.get, default=None)
