"""You end with the last usable attribute, whatever its score. When an attribute beats the best
score so far, store its score as well as its number."""

CARDS = ["hunts-algorithm"]


def _best_attribute(rows, labels, measure):
    scores = {}
    for attribute, _ in enumerate(rows[0]):
        groups = list(_by_value(rows, labels, attribute).values())
        if len(groups) > 1:
            scores[attribute] = measure(groups)
    return max(scores, default=None)
