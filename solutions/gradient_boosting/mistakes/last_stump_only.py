"""Only the last stump counts in your prediction. Add each stump's answer to a running total."""

CARDS = ["gradient-boosting"]


def boosted_predict(start, stumps, learning_rate, row):
    return start + learning_rate * sum(_answer(stump, row) for stump in stumps[-1:])
