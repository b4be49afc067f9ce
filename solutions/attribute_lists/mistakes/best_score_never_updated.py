"""You end with the last threshold, whatever its score. Keep the lowest score so far, and replace it
only with a lower one."""

CARDS = ["best-split"]


def best_threshold(entries):
    totals = Counter(label for _, label, _ in entries)
    scores = {value: _score(Counter(below), totals) for value, below in running_counts(entries)}
    if not scores:
        return None
    best = max(scores)
    return best, scores[best]
