"""Your model changes while you go through the rows, so later errors use a newer model. Work out
every error with the old one first."""

CARDS = ["gradient-step"]


def gradient_step(rows, labels, weights, bias, learning_rate):
    for row, y in zip(rows, labels, strict=True):
        change = learning_rate * (probability(weights, bias, row) - y) / len(rows)
        weights = [w - change * x for w, x in zip(weights, row, strict=True)]
        bias -= change
    return weights, bias
