"""Your sigmoid is 0 for every negative z. It only approaches 0, so keep the formula wherever it
does not overflow."""

CARDS = ["sigmoid-tails"]


def sigmoid(z):
    return (1 + math.tanh(z / 2)) / 2 if z >= 0 else 0.0
