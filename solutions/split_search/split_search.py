from collections import Counter


def _gini(labels):
    return 1 - sum((count / len(labels)) ** 2 for count in Counter(labels).values())


def _score(left, right):
    return sum(len(side) * _gini(side) for side in (left, right)) / len(left + right)


def _features(rows):
    return range(max(map(len, rows), default=0))  # pragma: no mutate


def _thresholds(values):
    # Nothing lies below the smallest value, so it would leave one side empty.
    return sorted(set(values))[1:]


def _sides(values, labels, threshold):
    left, right = [], []
    for index, value in enumerate(values):
        (left if value < threshold else right).append(labels[index])
    return left, right


def _splits(rows, labels):
    for feature in _features(rows):
        values = [row[feature] for row in rows]
        for threshold in _thresholds(values):
            yield feature, threshold, _score(*_sides(values, labels, threshold))


def _lowest(splits):
    return min(splits, key=lambda split: split[2], default=None)


def best_split(rows, labels):
    return _lowest(_splits(rows, labels))
