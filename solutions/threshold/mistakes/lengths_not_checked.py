"""You accept lists of different lengths, and zip quietly drops the extra items. Raise
ValueError."""

CARDS = ["input-checks"]


def _pairs(actual, others):
    return list(zip(actual, others, strict=False))
