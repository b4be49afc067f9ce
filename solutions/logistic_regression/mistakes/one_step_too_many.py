"""Your training takes one step too many. With 0 steps, the model is still all zeros."""

CARDS = ["gradient-step"]


def train(rows, labels, learning_rate, steps):
    weights, bias = [0.0 for _ in rows[0]], 0.0
    for _ in range(steps + 1):
        weights, bias = gradient_step(rows, labels, weights, bias, learning_rate)
    return weights, bias
