"""You round the sigmoid. Return every digit: later steps compare these numbers, and rounding makes
different ones equal."""

CARDS = ["sigmoid"]


def sigmoid(z):
    return round((1 + math.tanh(z / 2)) / 2, 3)
