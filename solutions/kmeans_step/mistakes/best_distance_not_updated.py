"""You compare every centroid with the first, and not with the nearest so far. When you find a
nearer one, remember its distance as well as its index."""

CARDS = ["kmeans-assign"]


def assign(points, centroids):
    tables = ([_distance(point, c) for c in centroids] for point in points)
    return [max((i for i, d in enumerate(row) if d < row[0]), default=0) for row in tables]
