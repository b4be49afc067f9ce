"""You round the score. Return every digit: later steps compare these numbers, and rounding makes
different ones equal."""

CARDS = ["best-split"]


def best_threshold(entries):
    totals = Counter(label for _, label, _ in entries)
    scores = {value: _score(Counter(below), totals) for value, below in running_counts(entries)}
    if not scores:
        return None
    best = min(scores, key=scores.get)
    return best, round(scores[best], 3)
