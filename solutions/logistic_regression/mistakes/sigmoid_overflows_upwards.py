"""Your sigmoid overflows for a very large z, because e ** z is then huge. That form is safe only
when z is negative."""

CARDS = ["sigmoid-overflow"]


def sigmoid(z):
    return math.exp(z) / (1 + math.exp(z))
