"""When attribute 0 is the best, you make a leaf. 0 counts as false in an `if`, so test for no
attribute with `is None`."""

CARDS = ["hunt-stopping"]


def _best_attribute(rows, labels, measure):
    scores = {}
    for attribute, _ in enumerate(rows[0]):
        groups = list(_by_value(rows, labels, attribute).values())
        if len(groups) > 1:
            scores[attribute] = measure(groups)
    return max(scores, key=scores.get, default=None) or None
