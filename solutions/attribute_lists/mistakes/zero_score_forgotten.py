"""A score of 0 is replaced by a later, worse one. 0 counts as false in an `if`, so test for no best
score with `is None`."""

CARDS = ["best-split"]


def best_threshold(entries):
    totals = Counter(label for _, label, _ in entries)
    scores = {value: _score(Counter(below), totals) for value, below in running_counts(entries)}
    if not scores:
        return None
    best = None
    for value, score in scores.items():
        if best is None or not scores[best] or score < scores[best]:
            best = value
    return best, scores[best]
