"""In a tied leaf you take the label that comes first in the list. The smallest of the tied labels
must win."""

CARDS = ["majority-leaf"]


def _majority(labels):
    return max(labels, key=labels.count)
