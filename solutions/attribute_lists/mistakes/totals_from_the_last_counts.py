"""You take the totals from the last running counts, which leave out the largest value. Count all
the entries once, at the start."""

CARDS = ["running-counts"]


def best_threshold(entries):
    totals = Counter(label for value, label, _ in entries if value < entries[-1][0])
    scores = {value: _score(Counter(below), totals) for value, below in running_counts(entries)}
    if not scores:
        return None
    best = min(scores, key=scores.get)
    return best, scores[best]
