"""Your loss uses the signed distance. It uses label * score itself, not divided by the length."""

CARDS = ["hinge-loss"]


def hinge_loss(rows, labels, weights, bias, penalty):
    losses = [max(0, 1 - agreement) for agreement in _distances(rows, labels, weights, bias)]
    return sum(losses) / len(rows) + penalty / 2 * sum(w**2 for w in weights)
