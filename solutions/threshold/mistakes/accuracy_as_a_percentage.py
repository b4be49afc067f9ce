"""You return a percentage. The share is a number from 0 to 1."""

CARDS = ["accuracy"]


def accuracy(actual, predicted):
    return 100 * _ratio(
        sum(label == guess for label, guess in _pairs(actual, predicted)), len(actual)
    )
