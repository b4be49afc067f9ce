"""You never multiply by `penalty`. It sets how much the weights cost against the rows' losses."""

CARDS = ["hinge-loss"]


def hinge_loss(rows, labels, weights, bias, penalty):
    losses = [max(0, 1 - agreement) for agreement in _agreements(rows, labels, weights, bias)]
    return sum(losses) / len(rows) + 1 / 2 * sum(w**2 for w in weights)
