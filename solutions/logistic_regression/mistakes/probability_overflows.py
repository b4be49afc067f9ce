"""Your probability overflows for a very negative score. Call your sigmoid, which already deals with
that."""

CARDS = ["sigmoid-overflow"]


def probability(weights, bias, row):
    return 1 / (1 + math.exp(-(_dot(weights, row) + bias)))
