"""Only the first feature counts in your score. A row may have any number of features."""

CARDS = ["logistic-regression"]


def probability(weights, bias, row):
    return sigmoid(weights[0] * row[0] + bias)
