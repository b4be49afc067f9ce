"""You add the bias once for each feature. Add it once to the whole score."""

CARDS = ["logistic-regression"]


def probability(weights, bias, row):
    return sigmoid(_dot(weights, row) + bias * len(row))
