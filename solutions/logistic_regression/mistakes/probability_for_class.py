"""You return the probability. Compare it with the threshold, and return 1 or 0."""

CARDS = ["threshold-tradeoff"]


def predict(weights, bias, row, threshold=0.5):
    return probability(weights, bias, row)
