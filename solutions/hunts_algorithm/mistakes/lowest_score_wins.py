"""You choose the attribute with the lowest score. Here the highest wins, which is why Gini is
passed in with a minus sign."""

CARDS = ["hunts-algorithm", "information-gain"]


def _best_attribute(rows, labels, measure):
    scores = {}
    for attribute, _ in enumerate(rows[0]):
        groups = list(_by_value(rows, labels, attribute).values())
        if len(groups) > 1:
            scores[attribute] = measure(groups)
    return min(scores, key=scores.get, default=None)
