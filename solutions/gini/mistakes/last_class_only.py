"""Only the last class gets into your sum. Does your loop add to the total, or replace it?"""

from collections import Counter

CARDS = ["gini-formula"]


def _counts(labels):
    return list(Counter(labels).values())[-1:]
