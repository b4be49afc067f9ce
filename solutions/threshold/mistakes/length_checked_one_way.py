"""You refuse a second list that is too short, but not one that is too long. Compare the lengths
with !=."""

CARDS = ["input-checks"]


def _pairs(actual, others):
    return list(zip(actual, others[: len(actual)], strict=True))
