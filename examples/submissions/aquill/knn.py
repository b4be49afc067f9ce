import math
from collections import Counter


def nearest_neighbours(points, query, k):
    if not 1 <= k <= len(points):
        raise ValueError("k is out of range")
    return sorted(range(len(points)), key=lambda i: math.dist(points[i], query))[:k]


def knn_predict(points, labels, query, k):
    votes = Counter(labels[i] for i in nearest_neighbours(points, query, k))
    return votes.most_common(1)[0][0]
