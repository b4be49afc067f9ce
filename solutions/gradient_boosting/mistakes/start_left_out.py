"""Your prediction leaves out `start`. The stumps are only corrections to it."""

CARDS = ["gradient-boosting"]


def boosted_predict(start, stumps, learning_rate, row):
    return learning_rate * sum(_answer(stump, row) for stump in stumps)
