"""Your denominator subtracts the power, so it is 0 when z is 0. It is 1 plus the power."""

CARDS = ["sigmoid"]


def sigmoid(z):
    return 1 / (1 - math.exp(-z))
