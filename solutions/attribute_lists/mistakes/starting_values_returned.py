"""When no threshold divides the list, you return your starting values as a pair. Return None
itself."""

import math

CARDS = ["best-split", "input-checks"]


def best_threshold(entries):
    totals = Counter(label for _, label, _ in entries)
    scores = {value: _score(Counter(below), totals) for value, below in running_counts(entries)}
    if not scores:
        return None, math.inf
    best = min(scores, key=scores.get)
    return best, scores[best]
