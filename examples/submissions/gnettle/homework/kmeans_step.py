from math import dist


def kmeans_step(points, centroids):
    updated = []
    owners = assign(points, centroids)
    for i, c in enumerate(centroids):
        cluster = [p for p, o in zip(points, owners) if i == o]
        if cluster:
            mean = tuple(sum(xs) / len(cluster) for xs in zip(*cluster))
            updated.append(mean)
    return updated


def assign(points, centroids):
    result = []
    for p in points:
        gaps = [dist(p, c) for c in centroids]
        smallest = min(gaps)
        result.append(gaps.index(smallest))
    return result
