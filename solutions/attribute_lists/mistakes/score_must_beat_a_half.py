"""You accept only scores below 0.5, but a best threshold may score that or more. Start from None or
infinity."""

CARDS = ["best-split"]


def best_threshold(entries):
    totals = Counter(label for _, label, _ in entries)
    scores = {value: _score(Counter(below), totals) for value, below in running_counts(entries)}
    if not scores or min(scores.values()) >= 0.5:
        return None
    best = min(scores, key=scores.get)
    return best, scores[best]
