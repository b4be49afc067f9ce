"""Every point goes to your last centroid. Does your best distance so far ever change, and do you
keep the index that goes with it?"""

CARDS = ["kmeans-assign"]


def assign(points, centroids):
    return [len(centroids) - 1 for _ in points]
