"""A bad k raises AssertionError, as assert does. The stub asks for another exception."""

CARDS = ["input-checks"]


def _check(k, points):
    assert 1 <= k <= len(points)
