"""You divide the gradients by the number of features. They are means over the rows."""

CARDS = ["gradient-step"]


def gradient_step(rows, labels, weights, bias, learning_rate):
    errors = [probability(weights, bias, row) - y for row, y in zip(rows, labels, strict=True)]
    gradients = [_dot(errors, column) / len(weights) for column in zip(*rows, strict=True)]
    new_weights = [w - learning_rate * g for w, g in zip(weights, gradients, strict=True)]
    return new_weights, bias - learning_rate * sum(errors) / len(weights)
