"""You scale only the left answers by the learning rate. Choose the side first, and then scale
whichever it is."""

CARDS = ["learning-rate"]


def boosted_predict(start, stumps, learning_rate, row):
    return start + sum(
        learning_rate * left if row[f] < t else right for f, t, left, right in stumps
    )
