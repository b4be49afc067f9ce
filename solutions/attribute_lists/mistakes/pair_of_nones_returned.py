"""When no threshold divides the list, you return (None, None). Return None itself."""

CARDS = ["best-split", "input-checks"]


def best_threshold(entries):
    totals = Counter(label for _, label, _ in entries)
    scores = {value: _score(Counter(below), totals) for value, below in running_counts(entries)}
    if not scores:
        return None, None
    best = min(scores, key=scores.get)
    return best, scores[best]
