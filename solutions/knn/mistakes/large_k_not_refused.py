"""You refuse a k that is too small, but accept one that is more than the number of points."""

CARDS = ["input-checks"]


def _check(k, points):
    if k < 1:
        raise ValueError("k must be at least 1")
