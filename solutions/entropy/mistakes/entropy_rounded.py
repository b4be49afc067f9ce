"""You round the entropy. Return every digit: later steps compare these numbers, and rounding makes
different ones equal."""

CARDS = ["entropy-formula"]


def entropy(labels):
    return round(_bits(Counter(labels).values()), 3)
