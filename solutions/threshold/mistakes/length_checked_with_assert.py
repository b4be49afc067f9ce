"""You check the lengths with assert, which raises AssertionError. The stub asks for ValueError."""

CARDS = ["input-checks"]


def _pairs(actual, others):
    assert len(actual) == len(others)
    return list(zip(actual, others, strict=True))
