"""Your entropy divides by the length of an empty list. Deal with that case first: no labels have
entropy 0.0."""

CARDS = ["input-checks"]


def entropy(labels):
    unit = 1 / len(labels)
    shares = [count * unit for count in Counter(labels).values()]
    return -sum(p * math.log2(p) for p in shares)
