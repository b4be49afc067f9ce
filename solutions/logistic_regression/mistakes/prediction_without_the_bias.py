"""Your prediction leaves out the bias. Use `probability` with the whole model."""

CARDS = ["logistic-regression"]


def predict(weights, bias, row, threshold=0.5):
    return 1 if probability(weights, 0, row) >= threshold else 0
