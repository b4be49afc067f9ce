"""Only the last row counts in your weights' gradients. Add every row's part to a running total."""

CARDS = ["gradient-step"]


def gradient_step(rows, labels, weights, bias, learning_rate):
    errors = [probability(weights, bias, row) - y for row, y in zip(rows, labels, strict=True)]
    gradients = [errors[-1] * column[-1] / len(rows) for column in zip(*rows, strict=True)]
    new_weights = [w - learning_rate * g for w, g in zip(weights, gradients, strict=True)]
    return new_weights, bias - learning_rate * fmean(errors)
