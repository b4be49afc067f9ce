"""When one list is empty you return before you compare the lengths. Compare them first."""

CARDS = ["input-checks"]


def _pairs(actual, predicted):
    return zip(actual, predicted, strict=bool(actual and predicted))
