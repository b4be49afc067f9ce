"""You compute the Gini impurity. Entropy adds up -p * log2(p), and gives 1 for an even mix of
two."""

CARDS = ["entropy-formula"]


def entropy(labels):
    shares = [count / len(labels) for count in Counter(labels).values()]
    return 1 - sum(p * p for p in shares) if labels else 0.0
