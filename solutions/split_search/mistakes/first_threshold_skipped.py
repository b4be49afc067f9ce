"""You never try the question that puts the smallest value on a side by itself. Check where your
loop over thresholds starts."""

CARDS = ["split-threshold"]


def _thresholds(values):
    return sorted(set(values))[2:]
