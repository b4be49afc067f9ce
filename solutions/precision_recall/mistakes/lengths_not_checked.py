"""You accept lists of different lengths. A plain zip stops at the end of the shorter one, and the
examples left over are lost without a word."""

CARDS = ["input-checks"]


def _pairs(actual, predicted):
    return zip(actual, predicted, strict=False)
