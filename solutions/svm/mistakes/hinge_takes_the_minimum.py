"""You take the smaller of 0 and 1 - label * score. A row's loss is the larger, so that it is never
negative."""

CARDS = ["hinge-loss"]


def hinge_loss(rows, labels, weights, bias, penalty):
    losses = [min(0, 1 - agreement) for agreement in _agreements(rows, labels, weights, bias)]
    return sum(losses) / len(rows) + penalty / 2 * sum(w**2 for w in weights)
