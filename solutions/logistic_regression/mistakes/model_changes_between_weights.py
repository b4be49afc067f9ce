"""You change one weight before you work out the next gradient. Work out every error once, with the
old model."""

CARDS = ["gradient-step"]


def gradient_step(rows, labels, weights, bias, learning_rate):
    weights = list(weights)
    for j, column in enumerate(zip(*rows, strict=True)):
        errors = [probability(weights, bias, row) - y for row, y in zip(rows, labels, strict=True)]
        weights[j] -= learning_rate * _dot(errors, column) / len(rows)
    errors = [probability(weights, bias, row) - y for row, y in zip(rows, labels, strict=True)]
    return weights, bias - learning_rate * fmean(errors)
