"""Your loss uses the score without the label. Multiply by the label, so that a negative score is
right for class -1."""

CARDS = ["hinge-loss"]


def hinge_loss(rows, labels, weights, bias, penalty):
    losses = [
        max(0, 1 - agreement) for agreement in _agreements(rows, [1] * len(rows), weights, bias)
    ]
    return sum(losses) / len(rows) + penalty / 2 * sum(w**2 for w in weights)
