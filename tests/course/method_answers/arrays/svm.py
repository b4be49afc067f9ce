import numpy as np


def signed_distances(rows, labels, weights, bias):
    length = np.linalg.norm(weights)
    if not length:
        raise ValueError("no line")
    return labels * (np.dot(rows, weights / length) + bias / length)


def margin(rows, labels, weights, bias):
    return signed_distances(rows, labels, weights, bias).min()


def support_vectors(rows, labels, weights, bias):
    distances = signed_distances(rows, labels, weights, bias)
    return np.flatnonzero(np.isclose(distances, distances.min(), rtol=0, atol=1e-9))


def hinge_loss(rows, labels, weights, bias, penalty):
    losses = np.maximum(0, 1 - labels * (np.dot(rows, weights) + bias))
    return losses.mean() + penalty * np.dot(weights, weights) / 2


def subgradient_step(rows, labels, weights, bias, penalty, learning_rate):
    x, y, w = np.array(rows), np.array(labels), np.array(weights)
    pulls = y * (y * (x @ w + bias) < 1) / len(y)
    return w + learning_rate * (pulls @ x - penalty * w), bias + learning_rate * pulls.sum()


def rbf_kernel(a, b, gamma):
    return np.exp(-gamma * np.square(np.subtract(a, b)).sum())


def kernel_decision(vectors, labels, alphas, bias, kernel, row):
    return np.multiply(alphas, labels) @ [kernel(v, row) for v in np.array(vectors)] + bias
