"""You look up a row's target with rows.index, which finds the first equal row. Walk along both
lists together."""

CARDS = ["residual"]


def residuals(rows, targets, start, stumps, learning_rate):
    return [
        targets[rows.index(row)] - boosted_predict(start, stumps, learning_rate, row)
        for row in rows
    ]
