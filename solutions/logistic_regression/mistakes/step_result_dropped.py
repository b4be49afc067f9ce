"""Your model never leaves 0. gradient_step returns a new model, so store its result for the next
step."""

CARDS = ["gradient-step"]


def train(rows, labels, learning_rate, steps):
    return [0.0 for _ in rows[0]], 0.0
