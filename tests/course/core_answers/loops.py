"""All five exercises as a beginner writes them: indices, dictionaries, prints and demo code."""


def gini(labels):
    if labels == []:
        return 0
    counts = {}
    for label in labels:
        counts[label] = counts.get(label, 0) + 1
    print("counts:", counts)
    impurity = 1
    for label in counts:
        impurity -= counts[label] / len(labels) * counts[label] / len(labels)
    return impurity


def weighted_gini(groups):
    size = result = 0
    for group in groups:
        size += len(group)
    for group in groups:
        if len(group) > 0:
            result += len(group) / size * gini(group)
    return result


def closest(target, others, taken):
    best, best_distance = None, float("inf")
    for i in range(len(others)):
        total = 0
        for axis in range(len(target)):
            total += (target[axis] - others[i][axis]) ** 2
        if i not in taken and total**0.5 < best_distance:
            best, best_distance = i, total**0.5
    return best


def nearest_neighbours(points, query, k):
    if k <= 0 or k > len(points):
        raise ValueError
    found = []
    while len(found) < k:
        found.append(closest(query, points, found))
    return found


def knn_predict(points, labels, query, k):
    votes = {}
    for i in nearest_neighbours(points, query, k):
        votes[labels[i]] = votes.get(labels[i], 0) + 1
    print(votes)
    return max(votes, key=votes.get)


def assign(points, centroids):
    return [closest(point, centroids, []) for point in points]


def kmeans_step(points, centroids):
    owners, moved = assign(points, centroids), []
    for i in range(len(centroids)):
        mean = [0] * len(centroids[i])
        for j in range(len(points)):
            if owners[j] == i:
                for axis in range(len(mean)):
                    mean[axis] += points[j][axis] / owners.count(i)
        moved.append(mean if i in owners else centroids[i])
    return moved


def confusion_counts(actual, predicted, positive=1):
    if len(actual) != len(predicted):
        raise ValueError("different lengths")
    counts = [0, 0, 0, 0]
    for i in range(len(actual)):
        counts[2 * (predicted[i] != positive) + (actual[i] != positive)] += 1
    return counts


def precision_recall(actual, predicted, positive=1):
    counts = confusion_counts(actual, predicted, positive)
    if counts[0] == 0:
        return 0, 0
    return [counts[0] / (counts[0] + counts[1]), counts[0] / (counts[0] + counts[2])]


def best_split(rows, labels):
    best = None
    for feature in range(len(rows[0])):
        for row in rows:
            left = [labels[i] for i in range(len(rows)) if rows[i][feature] < row[feature]]
            right = [labels[i] for i in range(len(rows)) if rows[i][feature] >= row[feature]]
            if left and (best is None or weighted_gini([left, right]) <= best[2]):
                best = [feature, row[feature], weighted_gini([left, right])]
    return best


print(gini(["a", "b"]), best_split([(1,), (2,)], ["a", "b"]))
print(nearest_neighbours([(1,)], (0,), int(input("k? "))))
