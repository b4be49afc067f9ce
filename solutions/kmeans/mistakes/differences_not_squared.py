"""You add the differences without squaring them, so a distance can be negative. Square each one."""

CARDS = ["squared-distance"]


def _squared_distance(a, b):
    return sum(a) - sum(b)
