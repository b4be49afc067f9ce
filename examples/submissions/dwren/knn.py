def distance(p, q):
    total = 0
    for i in range(len(p)):
        total += (p[i] - q[i]) ** 2
    return total


def nearest_neighbours(points, query, k):
    if k <= 0 or len(points) < k:
        raise ValueError
    remaining = list(range(len(points)))
    chosen = []
    while len(chosen) < k:
        chosen.append(min(remaining, key=lambda i: distance(points[i], query)))
        remaining.remove(chosen[-1])
    return chosen


def knn_predict(points, labels, query, k):
    counts = {}
    for i in nearest_neighbours(points, query, k):
        counts[labels[i]] = counts.get(labels[i], 0) + 1
    return max(counts, key=counts.get)
