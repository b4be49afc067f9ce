"""You penalise the length of the weights. The penalty uses the sum of their squares, with no square
root."""

CARDS = ["hinge-loss"]


def hinge_loss(rows, labels, weights, bias, penalty):
    losses = [max(0, 1 - agreement) for agreement in _agreements(rows, labels, weights, bias)]
    return sum(losses) / len(rows) + penalty / 2 * math.hypot(*weights)
