"""You square the residuals, which loses their sign. The next stump needs it, to know which way to
correct."""

CARDS = ["residual"]


def residuals(rows, targets, start, stumps, learning_rate):
    return [
        (target - boosted_predict(start, stumps, learning_rate, row)) ** 2
        for row, target in zip(rows, targets, strict=True)
    ]
