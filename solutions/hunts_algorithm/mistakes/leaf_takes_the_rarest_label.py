"""A mixed leaf gets its rarest label. Take the one with the highest count."""

CARDS = ["majority-leaf"]


def _majority(labels):
    return min(sorted(set(labels)), key=labels.count)
