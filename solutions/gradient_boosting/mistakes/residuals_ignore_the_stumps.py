"""You subtract only `start` from each target. Subtract the whole prediction, stumps included."""

CARDS = ["residual"]


def residuals(rows, targets, start, stumps, learning_rate):
    return [target - start for target in targets]
