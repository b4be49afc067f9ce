"""You multiply the start by the learning rate as well. Only the stumps' answers are scaled."""

CARDS = ["learning-rate"]


def boosted_predict(start, stumps, learning_rate, row):
    return learning_rate * (start + sum(_answer(stump, row) for stump in stumps))
