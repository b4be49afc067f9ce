"""You skip the last threshold. The largest value alone on the right is a split too."""

CARDS = ["best-split"]


def best_threshold(entries):
    totals = Counter(label for _, label, _ in entries)
    scores = {
        value: _score(Counter(below), totals) for value, below in running_counts(entries)[:-1]
    }
    if not scores:
        return None
    best = min(scores, key=scores.get)
    return best, scores[best]
