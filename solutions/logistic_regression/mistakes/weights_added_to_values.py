"""You add each weight to its value. Multiply them, and add up the products."""

CARDS = ["logistic-regression"]


def probability(weights, bias, row):
    return sigmoid(sum(weights) + sum(row) + bias)
