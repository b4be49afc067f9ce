"""You return the rarest label. A leaf predicts the label with the highest count."""

CARDS = ["majority-leaf"]


def majority_label(labels):
    counts = Counter(labels)
    return min(sorted(counts), key=counts.get)
