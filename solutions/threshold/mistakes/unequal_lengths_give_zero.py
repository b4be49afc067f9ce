"""For lists of different lengths you return 0. Raise ValueError, so that the caller cannot take it
for a real score."""

CARDS = ["input-checks"]


def accuracy(actual, predicted):
    if len(actual) != len(predicted):
        return 0.0
    pairs = _pairs(actual, predicted)
    return _ratio(sum(label == guess for label, guess in pairs), len(pairs))
