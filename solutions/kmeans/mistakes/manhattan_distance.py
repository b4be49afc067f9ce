"""You add up the sizes of the differences. Square each one."""

CARDS = ["squared-distance"]


def _squared_distance(a, b):
    return sum(abs(x - y) for x, y in zip(a, b, strict=True))
