"""You update the list of weights that you were given, so the caller's old line is lost. Build a new
list."""

CARDS = ["changing-arguments"]


def subgradient_step(rows, labels, weights, bias, penalty, learning_rate):
    agreements = _agreements(rows, labels, weights, bias)
    active = [i for i, agreement in enumerate(agreements) if agreement < 1]
    new_weights = []
    for j, w in enumerate(weights):
        pull = sum(labels[i] * rows[i][j] for i in active) / len(rows)
        new_weights.append(w - learning_rate * (penalty * w - pull))
    weights[:] = new_weights
    return weights, bias + learning_rate * sum(labels[i] for i in active) / len(rows)
