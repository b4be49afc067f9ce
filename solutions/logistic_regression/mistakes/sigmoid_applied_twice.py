"""You put the probability through the sigmoid again. `probability` has already done that."""

CARDS = ["sigmoid"]


def predict(weights, bias, row, threshold=0.5):
    return 1 if sigmoid(probability(weights, bias, row)) >= threshold else 0
