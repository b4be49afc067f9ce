"""You round the new model. Return every digit: later steps compare these numbers, and rounding
makes different ones equal."""

CARDS = ["gradient-step"]


def gradient_step(rows, labels, weights, bias, learning_rate):
    errors = [probability(weights, bias, row) - y for row, y in zip(rows, labels, strict=True)]
    gradients = [_dot(errors, column) / len(rows) for column in zip(*rows, strict=True)]
    new_weights = [round(w - learning_rate * g, 3) for w, g in zip(weights, gradients, strict=True)]
    return new_weights, round(bias - learning_rate * fmean(errors), 3)
