"""Only the last point counts in your total. Add each point's squared distance to a running
total."""

CARDS = ["squared-distance"]


def total_squared_distance(points, centroids):
    return sum(min(_squared_distance(point, c) for c in centroids) for point in points[-1:])
