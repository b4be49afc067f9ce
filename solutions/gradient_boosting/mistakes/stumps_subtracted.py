"""You subtract the stumps' answers. Each was fitted to what is still missing, so add it."""

CARDS = ["gradient-boosting"]


def boosted_predict(start, stumps, learning_rate, row):
    return start - learning_rate * sum(_answer(stump, row) for stump in stumps)
