"""You return None when no threshold lowers the impurity. Return a best one anyway: None is only for
a list that no threshold divides."""

CARDS = ["myth-no-gain"]


def best_threshold(entries):
    totals = Counter(label for _, label, _ in entries)
    scores = {value: _score(Counter(below), totals) for value, below in running_counts(entries)}
    if not scores or min(scores.values()) >= _gini(totals) - 1e-12:
        return None
    best = min(scores, key=scores.get)
    return best, scores[best]
