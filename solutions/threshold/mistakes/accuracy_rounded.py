"""You round the accuracy. Return every digit: later steps compare these numbers, and rounding makes
different ones equal."""

CARDS = ["accuracy"]


def accuracy(actual, predicted):
    pairs = _pairs(actual, predicted)
    return round(_ratio(sum(label == guess for label, guess in pairs), len(pairs)), 3)
