"""Your distance reads a first and a second coordinate. Points may have any number of dimensions, so
loop over them."""

CARDS = ["euclidean-distance"]


def _squared_distance(a, b):
    return (a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2
