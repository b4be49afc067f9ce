"""You round the probability. Return every digit: later steps compare these numbers, and rounding
makes different ones equal."""

CARDS = ["logistic-regression"]


def probability(weights, bias, row):
    return round(sigmoid(_dot(weights, row) + bias), 3)
