"""You decide which rows pull on the bias with the new weights. Find the active rows once, with the
old line."""

CARDS = ["gradient-step", "hinge-loss"]


def subgradient_step(rows, labels, weights, bias, penalty, learning_rate):
    agreements = _agreements(rows, labels, weights, bias)
    active = [i for i, agreement in enumerate(agreements) if agreement < 1]
    new_weights = []
    for j, w in enumerate(weights):
        pull = sum(labels[i] * rows[i][j] for i in active) / len(rows)
        new_weights.append(w - learning_rate * (penalty * w - pull))
    active = [i for i, a in enumerate(_agreements(rows, labels, new_weights, bias)) if a < 1]
    return new_weights, bias + learning_rate * sum(labels[i] for i in active) / len(rows)
