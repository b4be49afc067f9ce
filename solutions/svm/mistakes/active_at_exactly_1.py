"""You treat a row whose label * score is exactly 1 as active. It has no loss, and does not pull on
the line."""

CARDS = ["hinge-loss", "gradient-step"]


def subgradient_step(rows, labels, weights, bias, penalty, learning_rate):
    agreements = _agreements(rows, labels, weights, bias)
    active = [i for i, agreement in enumerate(agreements) if agreement <= 1]
    new_weights = []
    for j, w in enumerate(weights):
        pull = sum(labels[i] * rows[i][j] for i in active) / len(rows)
        new_weights.append(w - learning_rate * (penalty * w - pull))
    return new_weights, bias + learning_rate * sum(labels[i] for i in active) / len(rows)
