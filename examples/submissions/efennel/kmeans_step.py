from statistics import fmean


def closest(point, centroids):
    ranking = []
    for number, centre in enumerate(centroids):
        ranking.append((sum((x - c) ** 2 for x, c in zip(point, centre)), number))
    ranking.sort()
    return ranking[0][1]


def assign(points, centroids):
    return [closest(point, centroids) for point in points]


def kmeans_step(points, centroids):
    bins = [[] for _ in centroids]
    for point in points:
        bins[closest(point, centroids)].append(point)
    return [tuple(map(fmean, zip(*b))) if b else old for b, old in zip(bins, centroids)]
