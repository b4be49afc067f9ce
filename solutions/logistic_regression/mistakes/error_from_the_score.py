"""Your error uses the raw score. Put it through the sigmoid first: the error is the probability
minus the label."""

CARDS = ["gradient-step"]


def gradient_step(rows, labels, weights, bias, learning_rate):
    errors = [_dot(weights, row) + bias - y for row, y in zip(rows, labels, strict=True)]
    gradients = [_dot(errors, column) / len(rows) for column in zip(*rows, strict=True)]
    new_weights = [w - learning_rate * g for w, g in zip(weights, gradients, strict=True)]
    return new_weights, bias - learning_rate * fmean(errors)
