"""You always cut at 0.5. Use the threshold that is passed in."""

CARDS = ["threshold-tradeoff"]


def predict(weights, bias, row, threshold=0.5):
    return 1 if probability(weights, bias, row) >= 0.5 else 0
