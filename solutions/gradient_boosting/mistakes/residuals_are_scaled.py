"""You multiply the residuals by the learning rate. The rate is already inside the prediction."""

CARDS = ["residual", "learning-rate"]


def residuals(rows, targets, start, stumps, learning_rate):
    return [
        learning_rate * (target - boosted_predict(start, stumps, learning_rate, row))
        for row, target in zip(rows, targets, strict=True)
    ]
