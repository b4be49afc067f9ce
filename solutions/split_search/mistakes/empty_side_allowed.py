"""You accept a question that sends every row the same way. That is no split: each side must hold at
least one row."""

CARDS = ["split-threshold", "best-split"]


def _thresholds(values):
    return sorted(set(values))
