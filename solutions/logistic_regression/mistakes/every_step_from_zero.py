"""Your result is that of a single step. Each step must go on from the model that the one before
returned."""

CARDS = ["gradient-step"]


def train(rows, labels, learning_rate, steps):
    weights, bias = [0.0 for _ in rows[0]], 0.0
    for _ in range(min(steps, 1)):
        weights, bias = gradient_step(rows, labels, weights, bias, learning_rate)
    return weights, bias
