"""Your entropy is slightly off, as when a small number is added inside the logarithm. A class in
the list never has a share of 0, so it needs no such guard."""

CARDS = ["entropy-formula"]


def entropy(labels):
    shares = [count / len(labels) for count in Counter(labels).values()]
    return -sum(p * math.log2(p + 1e-9) for p in shares)
