"""You stop looking at the first attribute that has only one value. Skip it, and go on to the
next."""

CARDS = ["hunt-stopping"]


def _best_attribute(rows, labels, measure):
    scores = {}
    for attribute, _ in enumerate(rows[0]):
        groups = list(_by_value(rows, labels, attribute).values())
        if len(groups) > 1:
            scores[attribute] = measure(groups)
        else:
            break
    return max(scores, key=scores.get, default=None)
