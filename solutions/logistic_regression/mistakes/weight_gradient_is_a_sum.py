"""Your weights' gradients are sums, though the bias's is a mean. Divide them by the number of rows
too."""

CARDS = ["gradient-step"]


def gradient_step(rows, labels, weights, bias, learning_rate):
    errors = [probability(weights, bias, row) - y for row, y in zip(rows, labels, strict=True)]
    gradients = [_dot(errors, column) for column in zip(*rows, strict=True)]
    new_weights = [w - learning_rate * g for w, g in zip(weights, gradients, strict=True)]
    return new_weights, bias - learning_rate * fmean(errors)
