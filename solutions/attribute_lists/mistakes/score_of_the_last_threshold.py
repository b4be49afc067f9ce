"""You return the best threshold with the score of the last one. Store the two together."""

CARDS = ["best-split"]


def best_threshold(entries):
    totals = Counter(label for _, label, _ in entries)
    scores = {value: _score(Counter(below), totals) for value, below in running_counts(entries)}
    if not scores:
        return None
    best = min(scores, key=scores.get)
    return best, scores[max(scores)]
