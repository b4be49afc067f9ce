"""Your loop misses the last example. Check its range."""

CARDS = ["accuracy"]


def accuracy(actual, predicted):
    pairs = _pairs(actual, predicted)
    return _ratio(sum(label == guess for label, guess in pairs[:-1]), len(pairs))
