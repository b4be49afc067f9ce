"""You score cuts between equal values, which no threshold can make. Score only where the value
changes."""

CARDS = ["split-threshold"]


def best_threshold(entries):
    totals = Counter(label for _, label, _ in entries)
    scores = {
        index: _score(Counter(entry[1] for entry in entries[:index]), totals)
        for index in range(1, len(entries))
    }
    if not scores:
        return None
    best = min(scores, key=scores.get)
    return entries[best][0], scores[best]
