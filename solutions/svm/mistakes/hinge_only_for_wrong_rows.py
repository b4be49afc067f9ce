"""You charge only rows on the wrong side. A row on its own side costs something too while label *
score is below 1."""

CARDS = ["hinge-loss"]


def hinge_loss(rows, labels, weights, bias, penalty):
    losses = [
        1 - agreement if agreement < 0 else 0
        for agreement in _agreements(rows, labels, weights, bias)
    ]
    return sum(losses) / len(rows) + penalty / 2 * sum(w**2 for w in weights)
