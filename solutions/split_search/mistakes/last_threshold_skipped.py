"""You never try the question that puts the largest value on a side by itself. Check where your loop
over thresholds ends."""

CARDS = ["split-threshold"]


def _thresholds(values):
    return sorted(set(values))[1:-1]
