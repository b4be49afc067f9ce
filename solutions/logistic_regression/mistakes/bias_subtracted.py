"""You subtract the bias from the score. Add it."""

CARDS = ["logistic-regression"]


def probability(weights, bias, row):
    return sigmoid(_dot(weights, row) - bias)
