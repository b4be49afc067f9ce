"""Your formula divides 1 by 1 and then adds the power. The whole of 1 + e ** -z is the denominator,
so it needs brackets."""

CARDS = ["sigmoid"]


def sigmoid(z):
    return 1 + math.exp(-z)
