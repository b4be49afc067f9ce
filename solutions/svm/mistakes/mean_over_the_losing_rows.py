"""You divide by the number of rows that have a loss. The mean is over all the rows."""

CARDS = ["hinge-loss"]


def hinge_loss(rows, labels, weights, bias, penalty):
    losses = [max(0, 1 - agreement) for agreement in _agreements(rows, labels, weights, bias)]
    return sum(losses) / max(1, sum(loss > 0 for loss in losses)) + penalty / 2 * sum(
        w**2 for w in weights
    )
