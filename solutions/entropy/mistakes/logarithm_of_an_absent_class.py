"""You take the logarithm of a share of 0, which does not exist. Add a term only for the classes
that are in the list."""

CARDS = ["entropy-formula"]


def entropy(labels):
    shares = [count / len(labels) for count in Counter(labels).values()]
    if len(shares) == 1:
        shares.append(0)
    return -sum(p * math.log2(p) for p in shares)
