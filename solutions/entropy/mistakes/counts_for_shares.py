"""You put each class's count into the formula. It takes the class's share p: its count divided by
the number of labels."""

CARDS = ["entropy-formula"]


def entropy(labels):
    shares = list(Counter(labels).values())
    return -sum(p * math.log2(p) for p in shares)
