"""In a tie you return the label that reached the top count first. Finish counting, and then take
the smallest of the tied labels."""

CARDS = ["majority-leaf"]


def majority_label(labels):
    counts = Counter(labels)
    seen = Counter()
    for label in labels:
        seen[label] += 1
        if seen[label] == max(counts.values()):
            return label
    return None
