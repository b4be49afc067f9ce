"""You divide each count by the number of classes. A share is a count divided by the number of
labels, so the shares add up to 1."""

CARDS = ["entropy-formula"]


def entropy(labels):
    shares = [count / len(set(labels)) for count in Counter(labels).values()]
    return -sum(p * math.log2(p) for p in shares)
