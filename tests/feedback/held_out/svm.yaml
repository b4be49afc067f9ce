# Model-written and model-labelled, with the known mistakes in view. The format is that of gini.yaml.
styles:
  numpy: |
    import numpy as np

    def distances(rows, labels, weights, bias):
        if not any(weights):
            raise ValueError("no line")
        return np.array(labels) * (np.array(rows) @ weights + bias) / np.linalg.norm(weights)

    def margin(rows, labels, weights, bias):
        return distances(rows, labels, weights, bias).min()

    def support_vectors(rows, labels, weights, bias):
        d = distances(rows, labels, weights, bias)
        return np.flatnonzero(d - d.min() <= 1e-9).tolist()

    def hinge_loss(rows, labels, weights, bias, penalty):
        m = np.array(labels) * (np.array(rows) @ weights + bias)
        return np.maximum(0, 1 - m).mean() + penalty / 2 * np.sum(np.square(weights))

    def subgradient_step(rows, labels, weights, bias, penalty, learning_rate):
        x, y, w = np.array(rows), np.array(labels), np.array(weights)
        on = y * (x @ w + bias) < 1
        gw, gb = penalty * w - y[on] @ x[on] / len(y), -y[on].sum() / len(y)
        return list(w - learning_rate * gw), bias - learning_rate * gb

    def rbf_kernel(a, b, gamma):
        return np.exp(-gamma * np.linalg.norm(np.subtract(a, b)) ** 2)

    def kernel_decision(vectors, labels, alphas, bias, kernel, row):
        return sum(a * y * kernel(v, row) for v, y, a in zip(vectors, labels, alphas)) + bias
wrong:
  - ["any for all", "numpy", "not any(", "not all("]
  - ["default isclose", "numpy", "d - d.min() <= 1e-9", "np.isclose(d, d.min())"]
  - ["default rtol", "numpy", "d - d.min() <= 1e-9", "np.isclose(d, d.min(), atol=1e-9)"]
  - ["exact equality", "numpy", "d - d.min() <= 1e-9", "d == d.min()"]
  - ["norm not squared", "numpy", "np.sum(np.square(weights))", "np.linalg.norm(weights)"]
  - ["bias sign", "numpy", "-y[on]", "y[on]"]
  - ["active at one", "numpy", ") < 1", ") <= 1"]
  - ["bias in the sum", "numpy", "kernel(v, row) for", "kernel(v, row) + bias for", "alphas)) + bias", "alphas))"]
