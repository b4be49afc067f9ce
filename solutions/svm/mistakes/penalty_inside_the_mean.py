"""You divide the penalty term by the number of rows as well. Take the mean of the rows' losses
first, and then add it."""

CARDS = ["hinge-loss"]


def hinge_loss(rows, labels, weights, bias, penalty):
    losses = [max(0, 1 - agreement) for agreement in _agreements(rows, labels, weights, bias)]
    return sum(losses) / len(rows) + penalty / 2 * sum(w**2 for w in weights) / len(rows)
