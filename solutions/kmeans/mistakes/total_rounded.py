"""You round the total. Return every digit: later steps compare these numbers, and rounding makes
different ones equal."""

CARDS = ["squared-distance"]


def total_squared_distance(points, centroids):
    return round(sum(min(_squared_distance(point, c) for c in centroids) for point in points))
