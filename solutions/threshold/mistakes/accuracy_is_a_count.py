"""You return the number of right predictions. Divide it by the number of them all."""

CARDS = ["accuracy"]


def accuracy(actual, predicted):
    pairs = _pairs(actual, predicted)
    return sum(label == guess for label, guess in pairs)
