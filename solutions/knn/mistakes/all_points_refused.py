"""You refuse a k that equals the number of points. That k is allowed: every point then votes."""

CARDS = ["input-checks"]


def _check(k, points):
    if k < 1 or k >= len(points):
        raise ValueError("k is out of range")
