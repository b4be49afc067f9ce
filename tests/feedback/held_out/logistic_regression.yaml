# Model-written and model-labelled, with the known mistakes in view. The format is that of gini.yaml.
styles:
  loops: |
    import math

    def sigmoid(z):
        if z < -700:
            return 0.0
        return 1 / (1 + math.exp(-z))

    def probability(weights, bias, row):
        return sigmoid(sum(w * x for w, x in zip(weights, row)) + bias)

    def predict(weights, bias, row, threshold=0.5):
        return int(probability(weights, bias, row) >= threshold)

    def log_loss(labels, probabilities):
        total = 0
        for y, p in zip(labels, probabilities):
            p = min(max(p, 1e-15), 1 - 1e-15)
            total -= y * math.log(p) + (1 - y) * math.log(1 - p)
        return total / len(labels)

    def gradient_step(rows, labels, weights, bias, learning_rate):
        gw, gb, n = [0] * len(weights), 0, len(rows)
        for row, y in zip(rows, labels):
            e = probability(weights, bias, row) - y
            gb += e / n
            for j in range(len(row)):
                gw[j] += e * row[j] / n
        return [w - learning_rate * g for w, g in zip(weights, gw)], bias - learning_rate * gb

    def train(rows, labels, learning_rate, steps):
        weights, bias = [0] * len(rows[0]), 0
        for _ in range(steps):
            weights, bias = gradient_step(rows, labels, weights, bias, learning_rate)
        return weights, bias
wrong:
  - ["no overflow guard", "loops", "z < -700", "False"]
  - ["guard too early", "loops", "z < -700", "z < -10"]
  - ["strictly above", "loops", ">= threshold", "> threshold"]
  - ["clips one side", "loops", "min(max(p, 1e-15), 1 - 1e-15)", "max(p, 1e-15)"]
  - ["summed loss", "loops", "total / len(labels)", "total"]
  - ["clips at 1e-12", "loops", "1e-15", "1e-12"]
  - ["bias summed", "loops", "e / n", "e"]
  - ["a weight for each row", "loops", "len(rows[0])", "len(rows)"]
