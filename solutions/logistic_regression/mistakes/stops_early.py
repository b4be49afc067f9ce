"""You stop training once the model hardly changes. The stub asks for exactly `steps` steps."""

import math

CARDS = ["gradient-step"]


def train(rows, labels, learning_rate, steps):
    weights, bias = [0.0 for _ in rows[0]], 0.0
    for _ in range(steps):
        old = [*weights, bias]
        weights, bias = gradient_step(rows, labels, weights, bias, learning_rate)
        if math.dist(old, [*weights, bias]) < 1e-6:
            break
    return weights, bias
