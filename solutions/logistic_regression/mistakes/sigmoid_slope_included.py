"""You multiply each error by p * (1 - p), which belongs to the squared error. For log loss that
factor cancels, leaving the probability minus the label."""

CARDS = ["gradient-step", "log-loss"]


def gradient_step(rows, labels, weights, bias, learning_rate):
    errors = [probability(weights, bias, row) - y for row, y in zip(rows, labels, strict=True)]
    errors = [e * (e + y) * (1 - e - y) for e, y in zip(errors, labels, strict=True)]
    gradients = [_dot(errors, column) / len(rows) for column in zip(*rows, strict=True)]
    new_weights = [w - learning_rate * g for w, g in zip(weights, gradients, strict=True)]
    return new_weights, bias - learning_rate * fmean(errors)
