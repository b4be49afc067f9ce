"""Your false positives and false negatives have changed places. The second word of each name is
what the classifier said, and the first is whether it was right."""

CARDS = ["false-positive", "false-negative"]


def _pairs(actual, predicted):
    return zip(predicted, actual, strict=True)
