"""You never find a threshold, as happens when the best score starts at 0 and nothing can be lower.
Start from None or infinity."""

CARDS = ["best-split"]


def best_threshold(entries):
    return None
