"""For lists of different lengths you return None. Raise ValueError, so that the caller cannot miss
it."""

CARDS = ["input-checks"]


def accuracy(actual, predicted):
    if len(actual) != len(predicted):
        return None
    pairs = _pairs(actual, predicted)
    return _ratio(sum(label == guess for label, guess in pairs), len(pairs))
