"""Your threshold is the last value of the left side, but `value < threshold` sends that value
right. Use the next value, or the midpoint."""

CARDS = ["split-threshold"]


def best_threshold(entries):
    totals = Counter(label for _, label, _ in entries)
    scores = {value: _score(Counter(below), totals) for value, below in running_counts(entries)}
    if not scores:
        return None
    best = min(scores, key=scores.get)
    return max(entry[0] for entry in entries if entry[0] < best), scores[best]
