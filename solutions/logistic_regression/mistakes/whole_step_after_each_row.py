"""You take a whole step after each row, which is stochastic gradient descent. Take one step, by the
mean gradient of all the rows under the old model."""

CARDS = ["gradient-step"]


def gradient_step(rows, labels, weights, bias, learning_rate):
    for row, y in zip(rows, labels, strict=True):
        change = learning_rate * (probability(weights, bias, row) - y)
        weights = [w - change * x for w, x in zip(weights, row, strict=True)]
        bias -= change
    return weights, bias
