"""In a tie you return the largest of the tied labels. The smallest must win."""

CARDS = ["majority-leaf"]


def majority_label(labels):
    counts = Counter(labels)
    return max(sorted(counts, reverse=True), key=counts.get)
