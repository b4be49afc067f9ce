"""You ask about the first usable attribute, whatever its score. Score each one with `measure`, and
keep the highest so far."""

CARDS = ["hunts-algorithm"]


def _best_attribute(rows, labels, measure):
    scores = {}
    for attribute, _ in enumerate(rows[0]):
        groups = list(_by_value(rows, labels, attribute).values())
        if len(groups) > 1:
            scores[attribute] = measure(groups)
    return min(scores, default=None)
