"""Your residuals leave `start` out of the prediction. Use boosted_predict with the whole model."""

CARDS = ["residual"]


def residuals(rows, targets, start, stumps, learning_rate):
    return [
        target - boosted_predict(0, stumps, learning_rate, row)
        for row, target in zip(rows, targets, strict=True)
    ]
