"""Your sigmoid falls as z rises. Check the sign of the power: a large z must give nearly 1."""

CARDS = ["sigmoid"]


def sigmoid(z):
    return (1 - math.tanh(z / 2)) / 2
