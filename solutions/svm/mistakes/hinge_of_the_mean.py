"""You cut off at 0 after taking the mean, so good rows cancel bad ones. Cut off each row's loss
first."""

CARDS = ["hinge-loss"]


def hinge_loss(rows, labels, weights, bias, penalty):
    losses = [1 - agreement for agreement in _agreements(rows, labels, weights, bias)]
    return max(0, sum(losses) / len(rows)) + penalty / 2 * sum(w**2 for w in weights)
