"""You add up the rows' losses. Take their mean before you add the penalty."""

CARDS = ["hinge-loss"]


def hinge_loss(rows, labels, weights, bias, penalty):
    losses = [max(0, 1 - agreement) for agreement in _agreements(rows, labels, weights, bias)]
    return sum(losses) + penalty / 2 * sum(w**2 for w in weights)
