"""Only the last coordinate gets into your distance. Does your loop add to the total, or replace
it?"""

CARDS = ["euclidean-distance"]


def _distance(point, centroid):
    return abs(point[-1] - centroid[-1])
