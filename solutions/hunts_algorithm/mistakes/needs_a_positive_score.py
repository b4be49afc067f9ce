"""You ignore attributes whose score is zero or negative, perhaps because your best score starts at
0. The highest score wins, however low it is."""

CARDS = ["hunt-stopping"]


def _best_attribute(rows, labels, measure):
    scores = {}
    for attribute, _ in enumerate(rows[0]):
        groups = list(_by_value(rows, labels, attribute).values())
        if len(groups) > 1 and measure(groups) > 0:
            scores[attribute] = measure(groups)
    return max(scores, key=scores.get, default=None)
