"""You return the predictions. A residual is the target minus the prediction."""

CARDS = ["residual"]


def residuals(rows, targets, start, stumps, learning_rate):
    return [boosted_predict(start, stumps, learning_rate, row) for row in rows]
