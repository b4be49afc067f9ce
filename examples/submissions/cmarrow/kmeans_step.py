def assign(points, centroids):
    answer = []
    for p in points:
        best, best_distance = 0, float("inf")
        for i in range(len(centroids)):
            distance = sum((a - b) ** 2 for a, b in zip(p, centroids[i]))
            if distance < best_distance:
                best, best_distance = i, distance
        answer.append(best)
    return answer


def kmeans_step(points, centroids):
    clusters = {}
    for p, i in zip(points, assign(points, centroids)):
        clusters.setdefault(i, []).append(p)
    return [
        tuple(sum(column) / len(column) for column in zip(*clusters[i])) for i in sorted(clusters)
    ]
