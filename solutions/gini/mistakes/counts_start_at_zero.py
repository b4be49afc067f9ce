"""Each of your counts is one too small. What is a class's count just after you first meet it?"""

from collections import Counter

CARDS = ["gini-formula"]


def _counts(labels):
    return [count - 1 for count in Counter(labels).values()]
