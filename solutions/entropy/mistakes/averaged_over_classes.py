"""You divide the entropy by the number of classes. The shares already weight the terms, so just add
them."""

CARDS = ["entropy-formula"]


def entropy(labels):
    shares = [count / len(labels) for count in Counter(labels).values()]
    return -sum(p * math.log2(p) for p in shares) / max(len(shares), 1)
