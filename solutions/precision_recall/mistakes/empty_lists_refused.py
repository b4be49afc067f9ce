"""You raise ValueError for two empty lists. They have the same length, so they are allowed: what
are the counts of no examples?"""

CARDS = ["input-checks", "zero-denominator"]


def _pairs(actual, predicted):
    if not actual:
        raise ValueError("there are no examples")
    return zip(actual, predicted, strict=True)
