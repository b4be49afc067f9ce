"""Your residuals use the stumps' whole answers. Use the same prediction as boosted_predict, with
the learning rate."""

CARDS = ["residual", "learning-rate"]


def residuals(rows, targets, start, stumps, learning_rate):
    return [
        target - boosted_predict(start, stumps, 1, row)
        for row, target in zip(rows, targets, strict=True)
    ]
