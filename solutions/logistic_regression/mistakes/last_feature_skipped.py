"""Your score skips the last feature. The labels are in a list of their own, so every item of a row
has a weight."""

CARDS = ["logistic-regression"]


def probability(weights, bias, row):
    return sigmoid(_dot(weights[:-1], row[:-1]) + bias)
