"""You give `measure` groups of rows. It scores groups of labels, one group for each value."""

CARDS = ["hunts-algorithm"]


def _best_attribute(rows, labels, measure):
    scores = {}
    for attribute, _ in enumerate(rows[0]):
        groups = list(_by_value(rows, rows, attribute).values())
        if len(groups) > 1:
            scores[attribute] = measure(groups)
    return max(scores, key=scores.get, default=None)
