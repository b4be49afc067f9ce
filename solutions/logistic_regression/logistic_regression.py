"""Logistic regression, trained by gradient descent on the log loss."""

import math
from statistics import fmean


def sigmoid(z):
    # The same function as 1 / (1 + e ** -z), in a form that has no power to overflow.
    return (1 + math.tanh(z / 2)) / 2


def _dot(a, b):
    return sum(x * y for x, y in zip(a, b, strict=True))


def probability(weights, bias, row):
    return sigmoid(_dot(weights, row) + bias)


def predict(weights, bias, row, threshold=0.5):
    return 1 if probability(weights, bias, row) >= threshold else 0


def log_loss(labels, probabilities):
    given = [p if label else 1 - p for label, p in zip(labels, probabilities, strict=True)]
    return fmean(-math.log(max(p, 1e-15)) for p in given)


def gradient_step(rows, labels, weights, bias, learning_rate):
    errors = [probability(weights, bias, row) - y for row, y in zip(rows, labels, strict=True)]
    gradients = [_dot(errors, column) / len(rows) for column in zip(*rows, strict=True)]
    new_weights = [w - learning_rate * g for w, g in zip(weights, gradients, strict=True)]
    return new_weights, bias - learning_rate * fmean(errors)


def train(rows, labels, learning_rate, steps):
    weights, bias = [0.0 for _ in rows[0]], 0.0
    for _ in range(steps):
        weights, bias = gradient_step(rows, labels, weights, bias, learning_rate)
    return weights, bias
