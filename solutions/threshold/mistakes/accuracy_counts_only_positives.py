"""You count only the true positives. A 0 that is predicted as 0 is right too."""

CARDS = ["accuracy"]


def accuracy(actual, predicted):
    return _ratio(
        sum(label == guess == 1 for label, guess in _pairs(actual, predicted)), len(actual)
    )
