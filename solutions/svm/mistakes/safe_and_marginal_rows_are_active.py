"""You treat the rows with label * score of 1 or more as active. It is the others that have a loss,
and pull on the line."""

CARDS = ["gradient-step", "hinge-loss"]


def subgradient_step(rows, labels, weights, bias, penalty, learning_rate):
    agreements = _agreements(rows, labels, weights, bias)
    active = [i for i, agreement in enumerate(agreements) if agreement >= 1]
    new_weights = []
    for j, w in enumerate(weights):
        pull = sum(labels[i] * rows[i][j] for i in active) / len(rows)
        new_weights.append(w - learning_rate * (penalty * w - pull))
    return new_weights, bias + learning_rate * sum(labels[i] for i in active) / len(rows)
