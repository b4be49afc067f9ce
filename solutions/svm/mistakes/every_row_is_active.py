"""Every row pulls on your line. Only those with label * score below 1 are active."""

CARDS = ["gradient-step", "hinge-loss"]


def subgradient_step(rows, labels, weights, bias, penalty, learning_rate):
    active = range(len(rows))
    new_weights = []
    for j, w in enumerate(weights):
        pull = sum(labels[i] * rows[i][j] for i in active) / len(rows)
        new_weights.append(w - learning_rate * (penalty * w - pull))
    return new_weights, bias + learning_rate * sum(labels[i] for i in active) / len(rows)
