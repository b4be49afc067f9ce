"""You predict -1 for the negative class. The classes here are 0 and 1."""

CARDS = ["threshold-tradeoff"]


def predict(weights, bias, row, threshold=0.5):
    return 1 if probability(weights, bias, row) >= threshold else -1
