"""Margins, the hinge loss and kernels. Labels are -1 or 1."""

import math


def _agreements(rows, labels, weights, bias):
    """label * score for each row."""
    return [
        label * (sum(w * x for w, x in zip(weights, row, strict=True)) + bias)
        for row, label in zip(rows, labels, strict=True)
    ]


def _distances(rows, labels, weights, bias):
    length = math.hypot(*weights)
    if length == 0:
        raise ValueError("every weight is 0, so there is no line")
    return [agreement / length for agreement in _agreements(rows, labels, weights, bias)]


def margin(rows, labels, weights, bias):
    return min(_distances(rows, labels, weights, bias))


def support_vectors(rows, labels, weights, bias):
    distances = _distances(rows, labels, weights, bias)
    smallest = min(distances)
    return [row for row, distance in enumerate(distances) if distance - smallest <= 1e-9]


def hinge_loss(rows, labels, weights, bias, penalty):
    losses = [max(0, 1 - agreement) for agreement in _agreements(rows, labels, weights, bias)]
    return sum(losses) / len(rows) + penalty / 2 * sum(w**2 for w in weights)


def subgradient_step(rows, labels, weights, bias, penalty, learning_rate):
    agreements = _agreements(rows, labels, weights, bias)
    active = [i for i, agreement in enumerate(agreements) if agreement < 1]
    new_weights = []
    for j, w in enumerate(weights):
        pull = sum(labels[i] * rows[i][j] for i in active) / len(rows)
        new_weights.append(w - learning_rate * (penalty * w - pull))
    return new_weights, bias + learning_rate * sum(labels[i] for i in active) / len(rows)


def rbf_kernel(a, b, gamma):
    return math.exp(-gamma * math.dist(a, b) ** 2)


def kernel_decision(vectors, labels, alphas, bias, kernel, row):
    terms = zip(vectors, labels, alphas, strict=True)
    return bias + sum(alpha * label * kernel(vector, row) for vector, label, alpha in terms)
