"""You return the gradients. Subtract the learning rate times each from the old model, and return
the new model."""

CARDS = ["gradient-step"]


def gradient_step(rows, labels, weights, bias, learning_rate):
    errors = [probability(weights, bias, row) - y for row, y in zip(rows, labels, strict=True)]
    gradients = [_dot(errors, column) / len(rows) for column in zip(*rows, strict=True)]
    return gradients, fmean(errors)
