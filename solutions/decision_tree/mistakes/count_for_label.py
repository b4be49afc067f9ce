"""You return how often the commonest label occurs. Return the label itself."""

CARDS = ["majority-leaf"]


def majority_label(labels):
    return max(Counter(labels).values())
