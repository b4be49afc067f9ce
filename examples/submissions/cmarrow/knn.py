def nearest_neighbours(points, query, k):
    if k > len(points) or k == 0 or k < 0:
        raise ValueError("cannot use this k")
    by_index = {}
    for i in range(len(points)):
        differences = [points[i][axis] - query[axis] for axis in range(len(query))]
        by_index[i] = sum(d * d for d in differences)
    return sorted(by_index, key=by_index.get)[0:k]


def knn_predict(points, labels, query, k):
    near = []
    for i in nearest_neighbours(points, query, k):
        near.append(labels[i])
    return max(sorted(near), key=near.count)
