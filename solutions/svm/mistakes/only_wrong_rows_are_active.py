"""Only rows on the wrong side move your line. Rows on the right side but inside the margin are
active too."""

CARDS = ["hinge-loss", "svm-margin"]


def subgradient_step(rows, labels, weights, bias, penalty, learning_rate):
    agreements = _agreements(rows, labels, weights, bias)
    active = [i for i, agreement in enumerate(agreements) if agreement < 0]
    new_weights = []
    for j, w in enumerate(weights):
        pull = sum(labels[i] * rows[i][j] for i in active) / len(rows)
        new_weights.append(w - learning_rate * (penalty * w - pull))
    return new_weights, bias + learning_rate * sum(labels[i] for i in active) / len(rows)
