"""You never ask about the last attribute. The labels are in a list of their own, so every item of a
row is an attribute."""

CARDS = ["hunts-algorithm"]


def _best_attribute(rows, labels, measure):
    scores = {}
    for attribute, _ in enumerate(rows[0][:-1]):
        groups = list(_by_value(rows, labels, attribute).values())
        if len(groups) > 1:
            scores[attribute] = measure(groups)
    return max(scores, key=scores.get, default=None)
