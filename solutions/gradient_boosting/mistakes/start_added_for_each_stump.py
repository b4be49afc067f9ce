"""You add `start` once for each stump. Add it once to the whole prediction."""

CARDS = ["gradient-boosting"]


def boosted_predict(start, stumps, learning_rate, row):
    return start * len(stumps) + learning_rate * sum(_answer(stump, row) for stump in stumps)
