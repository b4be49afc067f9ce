"""When all the values are equal there is no threshold to choose from, and your code fails. Return
None then."""

CARDS = ["best-split", "input-checks"]


def best_threshold(entries):
    totals = Counter(label for _, label, _ in entries)
    scores = {value: _score(Counter(below), totals) for value, below in running_counts(entries)}
    best = min(scores, key=scores.get)
    return best, scores[best]
