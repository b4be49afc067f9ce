"""You return the score, which can be any number. Put it through the sigmoid to get a
probability."""

CARDS = ["sigmoid"]


def probability(weights, bias, row):
    return _dot(weights, row) + bias
