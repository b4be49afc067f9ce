"""Squares a square root, and keeps the last of the best runs."""

import math


def kmeans_rounds(points, centroids, step, max_rounds=100):
    if max_rounds > 0:
        after = step(points, centroids)
        if after != centroids:
            return [list(centroids), *kmeans_rounds(points, after, step, max_rounds - 1)]
    return [list(centroids)]


def total_squared_distance(points, centroids):
    total = 0
    for point in points:
        total += sorted(math.dist(point, centroid) for centroid in centroids)[0] ** 2
    return total


def best_of_starts(points, starts, step):
    best = [None, math.inf]
    for start in starts:
        end = kmeans_rounds(points, start, step).pop()
        total = total_squared_distance(points, end)
        if total <= best[1]:
            best = [end, total]
    return best


def elbow_curve(points, starts, step):
    lowest = {}
    for start in starts:
        total = best_of_starts(points, [start], step)[1]
        lowest[len(start)] = min(total, lowest.get(len(start), total))
    return sorted(lowest.items())
