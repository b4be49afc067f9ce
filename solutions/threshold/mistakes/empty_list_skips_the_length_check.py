"""You return 0.0 for an empty list before you compare the lengths. Check the lengths first."""

CARDS = ["input-checks"]


def accuracy(actual, predicted):
    if not actual:
        return 0.0
    pairs = _pairs(actual, predicted)
    return _ratio(sum(label == guess for label, guess in pairs), len(pairs))
