"""In a tie you return the tied label that occurs last. The smallest of the tied labels must win,
whatever their order."""

CARDS = ["majority-leaf"]


def majority_label(labels):
    counts = Counter(labels)
    return max(reversed(labels), key=counts.get)
