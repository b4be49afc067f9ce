"""You raise ValueError for two empty lists. They are allowed, and their accuracy is 0.0."""

CARDS = ["input-checks", "zero-denominator"]


def accuracy(actual, predicted):
    if not actual:
        raise ValueError
    pairs = _pairs(actual, predicted)
    return _ratio(sum(label == guess for label, guess in pairs), len(pairs))
