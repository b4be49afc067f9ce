"""Catches the overflow, and clips the probability at both ends as textbooks do."""

import math


def sigmoid(z):
    try:
        return 1 / (1 + math.e**-z)
    except OverflowError:
        return 0


def probability(weights, bias, row):
    z = bias
    for j in range(len(row)):
        z += weights[j] * row[j]
    return sigmoid(z)


def predict(weights, bias, row, threshold=0.5):
    return probability(weights, bias, row) >= threshold


def log_loss(labels, probabilities):
    total = 0
    for i in range(len(labels)):
        p = min(max(probabilities[i], 1e-15), 1 - 1e-15)
        total += labels[i] * math.log(p) + (1 - labels[i]) * math.log(1 - p)
    return -total / len(labels)


def gradient_step(rows, labels, weights, bias, learning_rate):
    new_weights, new_bias = weights[:], bias
    for i in range(len(rows)):
        nudge = learning_rate * (labels[i] - probability(weights, bias, rows[i])) / len(rows)
        new_bias += nudge
        for j in range(len(weights)):
            new_weights[j] += nudge * rows[i][j]
    return new_weights, new_bias


def train(rows, labels, learning_rate, steps):
    if steps == 0:
        return [0] * len(rows[0]), 0
    return gradient_step(
        rows, labels, *train(rows, labels, learning_rate, steps - 1), learning_rate
    )
