"""You try one threshold for each feature, its mean. The best question can lie between any two
neighbouring values."""

CARDS = ["split-threshold", "best-split"]


def _thresholds(values):
    return [sum(values) / len(values)] if len(set(values)) > 1 else []
