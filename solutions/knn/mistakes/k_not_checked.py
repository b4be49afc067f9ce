"""You never refuse a bad k. A slice does not complain when k is 0, negative or too large, so the
check is yours to make."""

CARDS = ["input-checks"]


def _check(k, points):
    pass
