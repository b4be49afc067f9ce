"""You add up plain distances. k-means lowers the total of the squared ones, so leave out the square
root."""

CARDS = ["squared-distance"]


def _squared_distance(a, b):
    return sum((x - y) ** 2 for x, y in zip(a, b, strict=True)) ** 0.5
