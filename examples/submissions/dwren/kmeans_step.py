from math import dist


def assign(points, centroids):
    return [min(range(len(centroids)), key=lambda i: dist(p, centroids[i])) for p in points]


def kmeans_step(points, centroids):
    owners = assign(points, centroids)
    for i in set(owners):
        totals = [0] * len(points[0])
        for n in range(len(points)):
            if owners[n] == i:
                totals = [t + x for t, x in zip(totals, points[n])]
        centroids[i] = tuple(t / owners.count(i) for t in totals)
    return centroids
