"""Your search starts from a fixed large distance, and fails when every centroid is farther than
that. Start from something that no real distance can exceed."""

CARDS = ["kmeans-assign"]


def assign(points, centroids):
    capped = [[min(_distance(point, c), 999_999) for c in centroids] for point in points]
    return [distances.index(min(distances)) for distances in capped]
