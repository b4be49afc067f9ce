"""You predict 0 when the probability equals the threshold. At least the threshold means 1."""

CARDS = ["threshold-tradeoff"]


def predict(weights, bias, row, threshold=0.5):
    return 1 if probability(weights, bias, row) > threshold else 0
