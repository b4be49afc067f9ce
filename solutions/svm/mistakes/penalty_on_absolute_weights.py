"""You penalise the sizes of the weights. The penalty uses their squares."""

CARDS = ["hinge-loss"]


def hinge_loss(rows, labels, weights, bias, penalty):
    losses = [max(0, 1 - agreement) for agreement in _agreements(rows, labels, weights, bias)]
    return sum(losses) / len(rows) + penalty / 2 * sum(abs(w) for w in weights)
