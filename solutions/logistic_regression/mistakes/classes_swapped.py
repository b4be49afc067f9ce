"""You predict 1 for the low probabilities. The probability is that of class 1, so a high one
predicts 1."""

CARDS = ["threshold-tradeoff"]


def predict(weights, bias, row, threshold=0.5):
    return 0 if probability(weights, bias, row) >= threshold else 1
