"""You square the sum of the weights. Square each weight, and then add."""

CARDS = ["hinge-loss"]


def hinge_loss(rows, labels, weights, bias, penalty):
    losses = [max(0, 1 - agreement) for agreement in _agreements(rows, labels, weights, bias)]
    return sum(losses) / len(rows) + penalty / 2 * sum(weights) ** 2
