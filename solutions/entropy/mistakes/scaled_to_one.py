"""Your entropy never exceeds 1, as if the logarithm's base were the number of classes. In bits the
base is always 2, so four even classes give 2."""

CARDS = ["entropy-even-mix"]


def entropy(labels):
    shares = [count / len(labels) for count in Counter(labels).values()]
    return -sum(p * math.log(p, max(len(shares), 2)) for p in shares)
