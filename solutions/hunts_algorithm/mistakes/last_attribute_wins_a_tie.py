"""When scores tie you choose the last attribute. The lowest attribute number must win, so replace
the best only with a strictly higher score."""

CARDS = ["split-ties"]


def _best_attribute(rows, labels, measure):
    scores = {}
    for attribute, _ in enumerate(rows[0]):
        groups = list(_by_value(rows, labels, attribute).values())
        if len(groups) > 1:
            scores[attribute] = measure(groups)
    return max(reversed(scores), key=scores.get, default=None)
