"""You round the loss. Return every digit: later steps compare these numbers, and rounding makes
different ones equal."""

CARDS = ["hinge-loss"]


def hinge_loss(rows, labels, weights, bias, penalty):
    losses = [max(0, 1 - agreement) for agreement in _agreements(rows, labels, weights, bias)]
    return round(sum(losses) / len(rows) + penalty / 2 * sum(w**2 for w in weights), 3)
