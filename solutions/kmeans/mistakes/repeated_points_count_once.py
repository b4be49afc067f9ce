"""Equal points count only once in your total. Every point in the list adds its distance."""

CARDS = ["squared-distance"]


def total_squared_distance(points, centroids):
    return sum(min(_squared_distance(point, c) for c in centroids) for point in set(points))
