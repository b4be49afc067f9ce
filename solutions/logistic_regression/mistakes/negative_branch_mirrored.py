"""For a negative z your sigmoid is above 0.5. When you rewrite the formula with e ** z, the
numerator becomes e ** z too."""

CARDS = ["sigmoid", "sigmoid-overflow"]


def sigmoid(z):
    return 1 / (1 + math.exp(-abs(z)))
