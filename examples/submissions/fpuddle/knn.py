from statistics import mode


def nearest_neighbours(points, query, k):
    if k < 1:
        raise ValueError("k is too small")
    if k > len(points):
        raise ValueError("k is too big")
    gaps = [sum(abs(x - y) for x, y in zip(query, p)) for p in points]
    order = sorted(enumerate(gaps), key=lambda entry: entry[1])
    return [entry[0] for entry in order][:k]


def knn_predict(points, labels, query, k):
    return mode(map(labels.__getitem__, nearest_neighbours(points, query, k)))
