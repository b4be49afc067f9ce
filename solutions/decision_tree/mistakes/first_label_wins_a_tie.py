"""In a tie you return the label that comes first in the list, as Counter.most_common does. The
smallest of the tied labels must win."""

CARDS = ["majority-leaf"]


def majority_label(labels):
    counts = Counter(labels)
    return max(counts, key=counts.get)
