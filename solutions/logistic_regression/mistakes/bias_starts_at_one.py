"""Your bias starts at 1. Start it at 0, like the weights."""

CARDS = ["gradient-step"]


def train(rows, labels, learning_rate, steps):
    weights, bias = [0.0 for _ in rows[0]], 1.0
    for _ in range(steps):
        weights, bias = gradient_step(rows, labels, weights, bias, learning_rate)
    return weights, bias
