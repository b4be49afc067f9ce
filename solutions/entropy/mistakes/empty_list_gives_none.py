"""For an empty list you return None. Return 0.0, so that an empty group can take part in a weighted
mean."""

CARDS = ["input-checks"]


def entropy(labels):
    return _bits(Counter(labels).values()) if labels else None
