"""You take a step after each row, so later rows see a newer line. Find the active rows with the old
line, and take one step."""

CARDS = ["gradient-step", "hinge-loss"]


def subgradient_step(rows, labels, weights, bias, penalty, learning_rate):
    for row, label in zip(rows, labels, strict=True):
        pull = label * (_agreements([row], [label], weights, bias)[0] < 1)
        weights = [
            w - learning_rate * (penalty * w - pull * x) for w, x in zip(weights, row, strict=True)
        ]
        bias += learning_rate * pull
    return weights, bias
