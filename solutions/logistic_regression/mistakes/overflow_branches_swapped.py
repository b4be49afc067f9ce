"""Each of your two formulas is used on the side where it overflows. Choose the one whose power is
not positive."""

CARDS = ["sigmoid-overflow"]


def sigmoid(z):
    return 1 / (1 + math.exp(-z)) if z < 0 else math.exp(z) / (1 + math.exp(z))
