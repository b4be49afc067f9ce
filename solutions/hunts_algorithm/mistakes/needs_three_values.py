"""You pass over attributes with exactly two values. Two different values already make an attribute
usable."""

CARDS = ["hunt-stopping"]


def _best_attribute(rows, labels, measure):
    scores = {}
    for attribute, _ in enumerate(rows[0]):
        groups = list(_by_value(rows, labels, attribute).values())
        if len(groups) > 2:
            scores[attribute] = measure(groups)
    return max(scores, key=scores.get, default=None)
