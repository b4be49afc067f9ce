"""Your score leaves out the bias, so the boundary always passes through the origin."""

CARDS = ["logistic-regression"]


def probability(weights, bias, row):
    return sigmoid(_dot(weights, row))
