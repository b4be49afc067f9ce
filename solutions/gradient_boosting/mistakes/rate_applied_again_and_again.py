"""You multiply the running total by the learning rate at every stump. Scale each stump's answer
once, and leave the total alone."""

CARDS = ["learning-rate"]


def boosted_predict(start, stumps, learning_rate, row):
    for stump in stumps:
        start = (start + _answer(stump, row)) * learning_rate
    return start
