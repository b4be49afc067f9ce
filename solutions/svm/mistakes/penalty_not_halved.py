"""Your penalty term is twice too large. It is penalty / 2 times the sum of the squared weights."""

CARDS = ["hinge-loss"]


def hinge_loss(rows, labels, weights, bias, penalty):
    losses = [max(0, 1 - agreement) for agreement in _agreements(rows, labels, weights, bias)]
    return sum(losses) / len(rows) + penalty * sum(w**2 for w in weights)
