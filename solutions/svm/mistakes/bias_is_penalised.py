"""Your penalty includes the bias. It only shifts the line, so penalise the weights alone."""

CARDS = ["hinge-loss"]


def hinge_loss(rows, labels, weights, bias, penalty):
    losses = [max(0, 1 - agreement) for agreement in _agreements(rows, labels, weights, bias)]
    return sum(losses) / len(rows) + penalty / 2 * sum(w**2 for w in [*weights, bias])
