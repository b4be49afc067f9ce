"""You choose the threshold with the highest weighted Gini. Impurity is a cost, so the lowest is
best."""

CARDS = ["best-split"]


def best_threshold(entries):
    totals = Counter(label for _, label, _ in entries)
    scores = {value: _score(Counter(below), totals) for value, below in running_counts(entries)}
    if not scores:
        return None
    best = max(scores, key=scores.get)
    return best, scores[best]
