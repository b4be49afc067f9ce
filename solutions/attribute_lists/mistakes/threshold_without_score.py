"""You return the threshold alone. Return (threshold, score)."""

CARDS = ["best-split"]


def best_threshold(entries):
    totals = Counter(label for _, label, _ in entries)
    scores = {value: _score(Counter(below), totals) for value, below in running_counts(entries)}
    if not scores:
        return None
    return min(scores, key=scores.get)
