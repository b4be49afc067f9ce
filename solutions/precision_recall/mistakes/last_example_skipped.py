"""You leave out the last example. A range already stops one short of its end."""

CARDS = ["confusion-matrix"]


def _pairs(actual, predicted):
    return list(zip(actual, predicted, strict=True))[:-1]
