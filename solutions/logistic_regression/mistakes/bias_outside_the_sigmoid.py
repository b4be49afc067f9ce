"""You add the bias after the sigmoid, so the result can leave the range 0 to 1. The bias is part of
the score."""

CARDS = ["logistic-regression"]


def probability(weights, bias, row):
    return sigmoid(_dot(weights, row)) + bias
