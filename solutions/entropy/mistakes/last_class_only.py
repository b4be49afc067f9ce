"""Your entropy is the term of one class alone. Every class adds its own -p * log2(p) to a running
total."""

CARDS = ["entropy-formula"]


def entropy(labels):
    shares = [count / len(labels) for count in Counter(labels).values()]
    return -sum(p * math.log2(p) for p in shares[-1:])
