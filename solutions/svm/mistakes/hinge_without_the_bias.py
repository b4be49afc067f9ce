"""Your loss leaves the bias out of the score. The bias is spared the penalty, but it is still part
of the line."""

CARDS = ["hinge-loss"]


def hinge_loss(rows, labels, weights, bias, penalty):
    losses = [max(0, 1 - agreement) for agreement in _agreements(rows, labels, weights, 0)]
    return sum(losses) / len(rows) + penalty / 2 * sum(w**2 for w in weights)
