"""Only rows on the wrong side cost you anything. The loss starts at the margin: it is 1 - label *
score wherever that is positive."""

CARDS = ["hinge-loss"]


def hinge_loss(rows, labels, weights, bias, penalty):
    losses = [max(0, -agreement) for agreement in _agreements(rows, labels, weights, bias)]
    return sum(losses) / len(rows) + penalty / 2 * sum(w**2 for w in weights)
