"""You multiply every weight by every value. Each weight goes only with the value at its own
index."""

CARDS = ["logistic-regression"]


def probability(weights, bias, row):
    return sigmoid(sum(weights) * sum(row) + bias)
