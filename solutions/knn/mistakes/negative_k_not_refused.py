"""You refuse k = 0, but accept a negative k. Check the lower end of your test."""

CARDS = ["input-checks"]


def _check(k, points):
    if k == 0 or k > len(points):
        raise ValueError("k is out of range")
