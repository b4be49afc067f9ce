"""When no threshold divides the list, you return None paired with a score of 1. Return None
itself."""

CARDS = ["best-split", "input-checks"]


def best_threshold(entries):
    totals = Counter(label for _, label, _ in entries)
    scores = {value: _score(Counter(below), totals) for value, below in running_counts(entries)}
    if not scores:
        return None, 1
    best = min(scores, key=scores.get)
    return best, scores[best]
