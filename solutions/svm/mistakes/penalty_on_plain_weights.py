"""You add up the weights without squaring them, so negative ones lower the loss. Square each."""

CARDS = ["hinge-loss"]


def hinge_loss(rows, labels, weights, bias, penalty):
    losses = [max(0, 1 - agreement) for agreement in _agreements(rows, labels, weights, bias)]
    return sum(losses) / len(rows) + penalty / 2 * sum(weights)
