"""Only the first coordinate counts in your distance. Points may have any number of dimensions."""

CARDS = ["squared-distance"]


def _squared_distance(a, b):
    return (a[0] - b[0]) ** 2
