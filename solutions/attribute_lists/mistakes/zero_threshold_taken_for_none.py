"""When the best threshold is 0, you return None. 0 counts as false in an `if`, so test with `is
None`."""

CARDS = ["best-split"]


def best_threshold(entries):
    totals = Counter(label for _, label, _ in entries)
    scores = {value: _score(Counter(below), totals) for value, below in running_counts(entries)}
    if not scores:
        return None
    best = min(scores, key=scores.get)
    return (best, scores[best]) if best else None
