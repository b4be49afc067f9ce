"""Your distance adds up the differences with their signs, so it can be negative, and a far centroid
can look nearest. What happens to each difference before you add it?"""

CARDS = ["euclidean-distance"]


def _distance(point, centroid):
    return sum(point) - sum(centroid)
