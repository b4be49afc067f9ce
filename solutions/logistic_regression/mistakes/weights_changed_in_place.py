"""You update the list of weights that you were given, so the caller's old model is lost. Build a
new list."""

CARDS = ["changing-arguments"]


def gradient_step(rows, labels, weights, bias, learning_rate):
    errors = [probability(weights, bias, row) - y for row, y in zip(rows, labels, strict=True)]
    gradients = [_dot(errors, column) / len(rows) for column in zip(*rows, strict=True)]
    weights[:] = [w - learning_rate * g for w, g in zip(weights, gradients, strict=True)]
    return weights, bias - learning_rate * fmean(errors)
