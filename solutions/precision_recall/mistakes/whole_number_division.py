"""Your ratios are always 0 or 1. Look at the difference between / and //."""

CARDS = ["precision", "recall"]


def _ratio(part, whole):
    return part // whole if whole else 0.0
