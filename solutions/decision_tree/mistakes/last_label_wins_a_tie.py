"""In a tie you return a label that comes later in the list. The smallest of the tied labels must
win, whatever their order."""

CARDS = ["majority-leaf"]


def majority_label(labels):
    counts = Counter(labels)
    return max(reversed(counts), key=counts.get)
