import heapq
from math import dist


def nearest_neighbours(points, query, k):
    if not 0 < k < len(points) + 1:
        raise ValueError("k must be between 1 and the number of points")
    heap = [(dist(query, points[n]), n) for n in range(len(points))]
    heapq.heapify(heap)
    return [heapq.heappop(heap)[1] for _ in range(k)]


def knn_predict(points, labels, query, k):
    ballots = sorted(labels[n] for n in nearest_neighbours(points, query, k))
    winner = ballots[0]
    for label in ballots:
        if ballots.count(label) > ballots.count(winner):
            winner = label
    return winner
