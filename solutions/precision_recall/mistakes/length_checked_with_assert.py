"""You check the lengths with assert, which raises AssertionError. The stub asks for another
exception."""

CARDS = ["input-checks"]


def _pairs(actual, predicted):
    assert len(actual) == len(predicted)
    return zip(actual, predicted, strict=True)
