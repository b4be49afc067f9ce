"""You compare the raw score with the threshold. The threshold is a probability, so apply the
sigmoid first."""

CARDS = ["sigmoid", "logistic-regression"]


def predict(weights, bias, row, threshold=0.5):
    return 1 if _dot(weights, row) + bias >= threshold else 0
