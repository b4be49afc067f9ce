import numpy as np


def sigmoid(z):
    small = np.exp(-np.abs(z))
    return np.where(z >= 0, 1 / (1 + small), small / (1 + small))


def probability(weights, bias, row):
    return sigmoid(np.dot(row, weights) + bias)


def predict(weights, bias, row, threshold=0.5):
    return (probability(weights, bias, row) >= threshold).astype(int)


def log_loss(labels, probabilities):
    p = np.array(probabilities)
    return -np.log(np.where(labels, p, 1 - p).clip(1e-15)).mean()


def gradient_step(rows, labels, weights, bias, learning_rate):
    errors = probability(weights, bias, rows) - labels
    return weights - learning_rate * errors @ rows / len(rows), bias - learning_rate * errors.mean()


def train(rows, labels, learning_rate, steps):
    model = np.zeros(len(rows[0])), 0.0
    for _ in range(steps):
        model = gradient_step(rows, labels, *model, learning_rate)
    return model
