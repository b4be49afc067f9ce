"""Your training takes one step too few. Check the range of your loop."""

CARDS = ["gradient-step"]


def train(rows, labels, learning_rate, steps):
    weights, bias = [0.0 for _ in rows[0]], 0.0
    for _ in range(1, steps):
        weights, bias = gradient_step(rows, labels, weights, bias, learning_rate)
    return weights, bias
