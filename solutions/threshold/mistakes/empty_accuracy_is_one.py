"""With empty lists you return 1. A ratio whose denominator is zero is 0.0 here."""

CARDS = ["zero-denominator"]


def accuracy(actual, predicted):
    pairs = _pairs(actual, predicted)
    return _ratio(sum(label == guess for label, guess in pairs), len(pairs)) if pairs else 1.0
