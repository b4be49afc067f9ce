"""You return how much the threshold lowers the impurity. The score is the weighted Gini that
remains."""

CARDS = ["best-split"]


def best_threshold(entries):
    totals = Counter(label for _, label, _ in entries)
    scores = {value: _score(Counter(below), totals) for value, below in running_counts(entries)}
    if not scores:
        return None
    best = min(scores, key=scores.get)
    return best, _gini(totals) - scores[best]
