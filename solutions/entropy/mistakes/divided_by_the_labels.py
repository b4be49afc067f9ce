"""You divide the entropy by the number of labels. The shares already do that, so just add the
terms."""

CARDS = ["entropy-formula"]


def entropy(labels):
    shares = [count / len(labels) for count in Counter(labels).values()]
    return -sum(p * math.log2(p) for p in shares) / max(len(labels), 1)
