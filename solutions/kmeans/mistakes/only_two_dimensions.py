"""Your distance looks at no more than two coordinates. Points may have any number."""

CARDS = ["euclidean-distance"]


def _squared_distance(a, b):
    return sum((x - y) ** 2 for x, y in zip(a[:2], b[:2], strict=True))
