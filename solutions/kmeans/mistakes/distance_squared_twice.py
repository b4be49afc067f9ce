"""You square a distance that is already squared. The sum of the squared differences is the squared
distance."""

CARDS = ["squared-distance"]


def _squared_distance(a, b):
    return sum((x - y) ** 2 for x, y in zip(a, b, strict=True)) ** 2
