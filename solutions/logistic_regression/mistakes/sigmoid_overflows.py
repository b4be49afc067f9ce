"""Your sigmoid overflows for a very negative z, because e ** -z is then huge. For those, find an
equal form whose power is small."""

CARDS = ["sigmoid-overflow"]


def sigmoid(z):
    return 1 / (1 + math.exp(-z))
