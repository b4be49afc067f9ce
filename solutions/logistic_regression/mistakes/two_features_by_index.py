"""Your score assumes exactly two features. Loop over the weights, since a row may have any
number."""

CARDS = ["logistic-regression"]


def probability(weights, bias, row):
    return sigmoid(weights[0] * row[0] + weights[1] * row[1] + bias)
