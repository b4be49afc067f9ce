"""Your bias stays at 0. Keep both parts of what gradient_step returns."""

CARDS = ["gradient-step"]


def train(rows, labels, learning_rate, steps):
    weights, bias = [0.0 for _ in rows[0]], 0.0
    for _ in range(steps):
        weights, _ = gradient_step(rows, labels, weights, bias, learning_rate)
    return weights, bias
