"""In a tied leaf you take the largest label. The smallest of the tied labels must win."""

CARDS = ["majority-leaf"]


def _majority(labels):
    return max(sorted(set(labels), reverse=True), key=labels.count)
