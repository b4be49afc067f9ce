"""Your residual is the prediction minus the target, so each stump would push the model further off.
Subtract the other way round."""

CARDS = ["residual"]


def residuals(rows, targets, start, stumps, learning_rate):
    return [
        boosted_predict(start, stumps, learning_rate, row) - target
        for row, target in zip(rows, targets, strict=True)
    ]
