"""Each weight's gradient includes those of the weights before it. Start the sum again for each
weight."""

CARDS = ["gradient-step"]


def gradient_step(rows, labels, weights, bias, learning_rate):
    errors = [probability(weights, bias, row) - y for row, y in zip(rows, labels, strict=True)]
    gradients = [_dot(errors, column) / len(rows) for column in zip(*rows, strict=True)]
    gradients = [sum(gradients[: j + 1]) for j in range(len(gradients))]
    new_weights = [w - learning_rate * g for w, g in zip(weights, gradients, strict=True)]
    return new_weights, bias - learning_rate * fmean(errors)
