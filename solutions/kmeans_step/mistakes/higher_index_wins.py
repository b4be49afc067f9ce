"""At equal distance you choose the higher index. Should a centroid that is only as near as the best
so far replace it?"""

CARDS = ["kmeans-assign"]


def assign(points, centroids):
    backwards = range(len(centroids))[::-1]
    return [min(backwards, key=lambda i: _distance(point, centroids[i])) for point in points]
