"""You subtract a squared share for every item, so a class with three members is subtracted three
times. Each class should count once."""

CARDS = ["gini-formula"]


def _counts(labels):
    return [labels.count(label) for label in labels]
