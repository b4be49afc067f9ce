"""You add each stump's whole answer. Multiply it by the learning rate, so that the model takes
small steps."""

CARDS = ["learning-rate"]


def boosted_predict(start, stumps, learning_rate, row):
    return start + sum(_answer(stump, row) for stump in stumps)
