"""With empty lists you divide by 0. A ratio whose denominator is zero is 0.0 here."""

CARDS = ["zero-denominator"]


def accuracy(actual, predicted):
    pairs = _pairs(actual, predicted)
    return sum(label == guess for label, guess in pairs) / len(pairs)
