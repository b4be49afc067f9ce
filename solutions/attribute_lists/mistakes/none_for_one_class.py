"""You return None when all the labels are the same. A threshold still divides such a list, with a
score of 0."""

CARDS = ["myth-no-gain"]


def best_threshold(entries):
    totals = Counter(label for _, label, _ in entries)
    scores = {value: _score(Counter(below), totals) for value, below in running_counts(entries)}
    if not scores or len(totals) == 1:
        return None
    best = min(scores, key=scores.get)
    return best, scores[best]
