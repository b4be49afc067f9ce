"""You round the prediction. Return every digit: later steps compare these numbers, and rounding
makes different ones equal."""

CARDS = ["gradient-boosting"]


def boosted_predict(start, stumps, learning_rate, row):
    return round(start + learning_rate * sum(_answer(stump, row) for stump in stumps), 2)
