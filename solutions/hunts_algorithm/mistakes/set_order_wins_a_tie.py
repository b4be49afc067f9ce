"""In a tied leaf you take whichever label a set gives first, and a set has no order to rely on.
Take the smallest of the tied labels."""

CARDS = ["majority-leaf"]


def _majority(labels):
    return max(set(labels), key=labels.count)
