"""Your accuracy goes through one list and indexes the other, whatever its length. Check first that
the two lists have the same length, and raise ValueError if not."""

CARDS = ["input-checks"]


def accuracy(actual, predicted):
    pairs = [(label, predicted[index]) for index, label in enumerate(actual)]
    return _ratio(sum(label == guess for label, guess in pairs), len(pairs))
