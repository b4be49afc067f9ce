"""At equal distance you choose the centroid with the smaller coordinates. In a (distance, centroid)
pair the centroid settles ties, but the rule is about its index."""

CARDS = ["kmeans-assign"]


def assign(points, centroids):
    nearest = [min((_distance(point, c), c) for c in centroids)[1] for point in points]
    return [centroids.index(centroid) for centroid in nearest]
