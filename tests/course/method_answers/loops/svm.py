import math


class Line:
    def __init__(self, weights, bias):
        self.weights, self.bias = weights, bias
        self.squared_length = sum(w * w for w in weights)

    def score(self, row):
        return self.bias + sum(self.weights[j] * row[j] for j in range(len(row)))


def margin(rows, labels, weights, bias):
    if not any(weights):
        raise ValueError("no line")
    line = Line(weights, bias)
    return min(labels[i] * line.score(rows[i]) for i in range(len(rows))) / line.squared_length**0.5


def support_vectors(rows, labels, weights, bias):
    closest = margin(rows, labels, weights, bias)
    found = []
    for i in range(len(rows)):
        if math.isclose(margin([rows[i]], [labels[i]], weights, bias), closest, abs_tol=1e-9):
            found.append(i)
    return found


def hinge_loss(rows, labels, weights, bias, penalty):
    line = Line(weights, bias)
    loss = 0.5 * penalty * line.squared_length
    for i in range(len(rows)):
        if labels[i] * line.score(rows[i]) < 1:
            loss += (1 - labels[i] * line.score(rows[i])) / len(rows)
    return loss


def subgradient_step(rows, labels, weights, bias, penalty, learning_rate):
    old = Line(weights, bias)
    weights = [w * (1 - learning_rate * penalty) for w in weights]
    for i in range(len(rows)):
        if labels[i] * old.score(rows[i]) >= 1:
            continue
        bias += learning_rate * labels[i] / len(rows)
        for j in range(len(weights)):
            weights[j] += learning_rate * labels[i] * rows[i][j] / len(rows)
    return tuple(weights), bias


def rbf_kernel(a, b, gamma):
    return math.prod(math.e ** (-gamma * (a[j] - b[j]) ** 2) for j in range(len(a)))


def kernel_decision(vectors, labels, alphas, bias, kernel, row):
    for i in range(len(vectors)):
        bias += kernel(row, vectors[i]) * labels[i] * alphas[i]
    return bias
