"""You return the share of wrong predictions. Accuracy is the share that are right."""

CARDS = ["accuracy"]


def accuracy(actual, predicted):
    pairs = _pairs(actual, predicted)
    return _ratio(sum(label != guess for label, guess in pairs), len(pairs))
