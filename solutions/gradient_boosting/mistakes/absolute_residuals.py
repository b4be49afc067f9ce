"""You drop the sign of the residuals. The next stump needs it, to know whether to push the
prediction up or down."""

CARDS = ["residual"]


def residuals(rows, targets, start, stumps, learning_rate):
    return [
        abs(target - boosted_predict(start, stumps, learning_rate, row))
        for row, target in zip(rows, targets, strict=True)
    ]
