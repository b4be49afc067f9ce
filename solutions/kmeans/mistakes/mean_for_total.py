"""You return the mean squared distance. The total is their sum."""

CARDS = ["squared-distance"]


def total_squared_distance(points, centroids):
    return sum(min(_squared_distance(point, c) for c in centroids) for point in points) / len(
        points
    )
