"""Your sigmoid stops following the formula for moderately large scores, where it still differs from
0 and 1. math.exp overflows only beyond about 709."""

CARDS = ["sigmoid-tails", "sigmoid-overflow"]


def sigmoid(z):
    return (1 + math.tanh(z / 2)) / 2 if abs(z) <= 10 else float(z > 0)
