"""With no stumps you return 0. The prediction is then `start`."""

CARDS = ["gradient-boosting"]


def boosted_predict(start, stumps, learning_rate, row):
    return start + learning_rate * sum(_answer(stump, row) for stump in stumps) if stumps else 0
