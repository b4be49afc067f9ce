"""You add the differences and then square, so they can cancel. Square each difference first."""

CARDS = ["squared-distance"]


def _squared_distance(a, b):
    return (sum(a) - sum(b)) ** 2
