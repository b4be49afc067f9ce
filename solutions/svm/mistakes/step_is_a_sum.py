"""You never divide the rows' part of the gradients by the number of rows. The loss is a mean, so
its gradients are too."""

CARDS = ["gradient-step", "hinge-loss"]


def subgradient_step(rows, labels, weights, bias, penalty, learning_rate):
    agreements = _agreements(rows, labels, weights, bias)
    active = [i for i, agreement in enumerate(agreements) if agreement < 1]
    new_weights = []
    for j, w in enumerate(weights):
        pull = sum(labels[i] * rows[i][j] for i in active)
        new_weights.append(w - learning_rate * (penalty * w - pull))
    return new_weights, bias + learning_rate * sum(labels[i] for i in active)
