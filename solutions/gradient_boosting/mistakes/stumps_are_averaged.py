"""You average the stumps, as a forest would. In boosting each one corrects those before it, so
their answers are added."""

CARDS = ["gradient-boosting"]


def boosted_predict(start, stumps, learning_rate, row):
    return start + learning_rate * sum(_answer(stump, row) for stump in stumps) / max(
        len(stumps), 1
    )
