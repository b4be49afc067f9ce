"""You round the residuals. Return every digit: later steps compare these numbers, and rounding
makes different ones equal."""

CARDS = ["residual"]


def residuals(rows, targets, start, stumps, learning_rate):
    return [
        round(target - boosted_predict(start, stumps, learning_rate, row), 2)
        for row, target in zip(rows, targets, strict=True)
    ]
