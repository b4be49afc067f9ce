"""For a very negative z you return 1. The power is then huge, so the sigmoid is nearly 0."""

CARDS = ["sigmoid-overflow"]


def sigmoid(z):
    return 1.0 if z < -709 else (1 + math.tanh(z / 2)) / 2
