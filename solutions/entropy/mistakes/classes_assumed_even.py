"""Your entropy depends only on how many classes there are. It must use their shares: nine to one is
less mixed than five to five."""

CARDS = ["entropy-formula"]


def entropy(labels):
    return math.log2(len(set(labels))) if labels else 0.0
