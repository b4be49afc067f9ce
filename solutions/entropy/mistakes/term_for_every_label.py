"""You add a term for every label in the list, so a class that appears three times is counted three
times. Add one term for each different class."""

CARDS = ["entropy-formula"]


def entropy(labels):
    shares = [labels.count(label) / len(labels) for label in labels]
    return -sum(p * math.log2(p) for p in shares)
