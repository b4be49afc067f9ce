"""You refuse a `predicted` that is too short, but not one that is too long. Any difference in
length is an error."""

CARDS = ["input-checks"]


def _pairs(actual, predicted):
    return zip(actual, predicted[: len(actual)], strict=True)
