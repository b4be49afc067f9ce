"""You unpack each point into two coordinates. Points may have any number of dimensions, so loop
over them."""

CARDS = ["euclidean-distance"]


def _squared_distance(a, b):
    (ax, ay), (bx, by) = a, b
    return (ax - bx) ** 2 + (ay - by) ** 2
