"""Your weights start at 1. Start every weight and the bias at 0."""

CARDS = ["gradient-step"]


def train(rows, labels, learning_rate, steps):
    weights, bias = [1.0 for _ in rows[0]], 0.0
    for _ in range(steps):
        weights, bias = gradient_step(rows, labels, weights, bias, learning_rate)
    return weights, bias
