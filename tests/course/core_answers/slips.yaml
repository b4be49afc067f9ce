# Wrong answers that are not among the known mistakes, written by a model. Each is added to the end
# of its exercise's reference, so it may use the reference's helpers.
gini:
  tiny number added: |
    def gini(labels):
        return 1 - sum((n / (len(labels) + 1e-8)) ** 2 for n in _counts(labels)) if labels else 0
  eight decimals: |
    exact = gini
    gini = lambda labels: round(exact(labels), 8)
  single precision: |
    import numpy as np
    exact = weighted_gini
    weighted_gini = lambda groups: np.float32(exact(groups))
  case folded: |
    _counts = lambda labels: Counter(str(label).lower() for label in labels).values()
  spaces stripped: |
    _counts = lambda labels: Counter(str(label).strip() for label in labels).values()
  falsy labels dropped: |
    exact = gini
    gini = lambda labels: exact([label for label in labels if label])
  counted by hash: |
    _counts = lambda labels: Counter(map(hash, labels)).values()
  counted by identity: |
    _counts = lambda labels: Counter(map(id, labels)).values()
  ten classes at most: |
    _counts = lambda labels: [n for _, n in Counter(labels).most_common(10)]
  nearly pure is pure: |
    exact = gini
    gini = lambda labels: exact(labels) if exact(labels) > 0.02 else 0.0
  counts kept between calls: |
    def _counts(labels, seen=Counter()):
        seen.update(labels)
        return seen.values()
  equal groups merged: |
    exact = weighted_gini
    weighted_gini = lambda groups: exact(list({tuple(group): group for group in groups}.values()))
  empty groups removed in place: |
    exact = weighted_gini
    def weighted_gini(groups):
        groups[:] = filter(None, groups)
        return exact(groups)
  stops at an empty group: |
    from itertools import takewhile
    exact = weighted_gini
    weighted_gini = lambda groups: exact(list(takewhile(len, groups)))
  single labels weigh nothing: |
    exact = weighted_gini
    weighted_gini = lambda groups: exact([group for group in groups if len(group) > 1])
knn:
  unstable argsort: |
    import numpy as np
    _ranked = lambda points, query: list(np.argsort([_distance(p, query) for p in points]))
  unstable argsort in the vote alone: |
    import numpy as np
    def knn_predict(points, labels, query, k):
        _check(k, points)
        return _winner([labels[i] for i in np.argsort([_distance(p, query) for p in points])[:k]])
  ties by index as text: |
    def _ranked(points, query):
        return sorted(range(len(points)), key=lambda i: (_distance(points[i], query), str(i)))
  six decimals: |
    _distance = lambda point, query: round(math.dist(point, query), 6)
  single precision: |
    import numpy as np
    _distance = lambda point, query: np.float32(math.dist(point, query))
  capped at a billion: |
    _distance = lambda point, query: min(math.dist(point, query), 1e9)
  three dimensions at most: |
    _distance = lambda point, query: math.dist(point[:3], query[:3])
  signs dropped: |
    _distance = lambda point, query: math.dist([*map(abs, point)], [*map(abs, query)])
  query cut to integers: |
    _distance = lambda point, query: math.dist(point, [*map(int, query)])
  cubes: |
    _distance = lambda point, query: sum(abs(a - b) ** 3 for a, b in zip(point, query))
  indices as floats: |
    exact = nearest_neighbours
    nearest_neighbours = lambda *given: [float(i) for i in exact(*given)]
    knn_predict = lambda points, labels, *rest: _winner([labels[i] for i in exact(points, *rest)])
  label as text: |
    _winner = lambda votes: str(max(votes, key=votes.count))
  falsy winner replaced: |
    _winner = lambda votes: max(votes, key=votes.count) or votes[0]
  tie by total rank: |
    def _winner(votes):
        return max(votes, key=lambda v: (votes.count(v), -sum(i for i, w in enumerate(votes) if w == v)))
  everyone as near as the last votes: |
    def knn_predict(points, labels, query, k):
        reach = _distance(points[nearest_neighbours(points, query, k)[-1]], query)
        return _winner([labels[i] for i in _ranked(points, query) if _distance(points[i], query) <= reach])
  label looked up by point: |
    def knn_predict(points, labels, query, k):
        return _winner([labels[points.index(points[i])] for i in nearest_neighbours(points, query, k)])
  one class skips the check: |
    exact = knn_predict
    knn_predict = lambda p, labels, q, k: labels[0] if len(set(labels)) == 1 else exact(p, labels, q, k)
kmeans_step:
  a cluster at the origin taken for empty: |
    _moved = lambda centroid, members: _mean(members) if any(map(any, members)) else centroid
  six decimals in the distance: |
    _distance = lambda point, centroid: round(math.dist(point, centroid), 6)
  eight decimals in the mean: |
    exact = _mean
    _mean = lambda members: [round(value, 8) for value in exact(members)]
  capped at a billion: |
    _distance = lambda point, centroid: min(math.dist(point, centroid), 1e9)
  three dimensions at most: |
    _distance = lambda point, centroid: math.dist(point[:3], centroid[:3])
  zero distance passed over: |
    _distance = lambda point, centroid: math.dist(point, centroid) or math.inf
  tiny moves ignored: |
    def _moved(centroid, members):
        return _mean(members) if members and math.dist(centroid, _mean(members)) > 1e-3 else centroid
  mean at the origin taken for empty: |
    _moved = lambda centroid, members: _mean(members) if members and any(_mean(members)) else centroid
  one point is too few: |
    _moved = lambda centroid, members: _mean(members) if len(members) > 1 else centroid
  equal centroids share their points: |
    exact = _clusters
    _clusters = lambda points, cs: [exact(points, cs)[cs.index(c)] for c in cs]
  moves while assigning: |
    def kmeans_step(points, centroids):
        moved = list(centroids)
        for index in range(len(moved)):
            moved[index] = _moved(moved[index], _clusters(points, moved)[index])
        return moved
  two rounds: |
    exact = kmeans_step
    kmeans_step = lambda points, centroids: exact(points, exact(points, centroids))
  more centroids than points refused: |
    exact = kmeans_step
    kmeans_step = lambda points, cs: exact(points, cs) if len(cs) <= len(points) else None
  sorts the points: |
    exact = kmeans_step
    kmeans_step = lambda points, centroids: points.sort() or exact(points, centroids)
precision_recall:
  eight decimals: |
    _ratio = lambda part, whole: round(part / whole, 8) if whole else 0.0
  compared as text: |
    _is_positive = lambda label, positive: str(label) == str(positive)
  case folded: |
    _is_positive = lambda a, b: a.lower() == b.lower() if type(a) is str else a == b
  inside the label: |
    _is_positive = lambda a, b: b in a if type(a) is str and b else a == b
  at least positive: |
    _is_positive = lambda label, positive: label >= positive
  true and one both positive: |
    _is_positive = lambda label, positive: label == positive or label is True
  counts as floats: |
    exact = confusion_counts
    confusion_counts = lambda *given, **named: [float(n) for n in exact(*given, **named)]
  empty before the length check: |
    _pairs = lambda a, p: zip(a, p, strict=True) if a and p else []
  one label stretched: |
    _pairs = lambda a, p: zip(a, p * len(a) if len(p) == 1 else p, strict=True)
  repeated pairs merged: |
    _pairs = lambda actual, predicted: set(zip(actual, predicted, strict=True))
  absent positive gives no counts: |
    exact = _cells
    _cells = lambda a, p, positive: [c for c in exact(a, p, positive) if positive in a + p]
  all right is perfect: |
    exact = precision_recall
    precision_recall = lambda a, p, positive=1: (1, 1) if a and a == p else exact(a, p, positive)
  keyword renamed: |
    exact = precision_recall
    precision_recall = lambda actual, predicted, pos_label=1: exact(actual, predicted, pos_label)
split_search:
  compared to six decimals: |
    _lowest = lambda splits: min(splits, key=lambda split: round(split[2], 6), default=None)
  compared to two decimals and the last kept: |
    _lowest = lambda splits: min([*splits][::-1], key=lambda split: round(split[2], 2), default=None)
  threshold rounded: |
    exact = best_split
    best_split = lambda *given: (s := exact(*given)) and (s[0], round(s[1], 6), s[2])
  a millionth above each value: |
    _thresholds = lambda values: [v + 1e-6 for v in set(values) if v + 1e-6 <= max(values)]
  a grid of thresholds: |
    def _thresholds(values):
        low, high = min(values), max(values)
        return [low + (high - low) * n / 50 for n in range(1, 50) if low < high]
  ten thresholds at most: |
    _thresholds = lambda values: (every := sorted(set(values))[1:])[:: len(every) // 10 + 1]
  zero threshold passed over: |
    _thresholds = lambda values: filter(None, sorted(set(values))[1:])
  positive thresholds only: |
    _thresholds = lambda values: [t for t in sorted(set(values))[1:] if t >= 0]
  perfect score taken for none: |
    _lowest = lambda splits: min(splits, key=lambda split: split[2] or 9, default=None)
  feature counted from the end: |
    _features = lambda rows: range(-len(rows[0]), 0)
  four features at most: |
    _features = lambda rows: range(min(4, len(rows[0])))
  stops at a constant feature: |
    from itertools import takewhile
    _features = lambda rows: takewhile(lambda f: len({r[f] for r in rows}) > 1, range(len(rows[0])))
  two rows on each side: |
    def _thresholds(values):
        return [t for t in set(values) if 2 <= sum(v < t for v in values) <= len(values) - 2]
  repeated rows merged: |
    def best_split(rows, labels):
        rows, labels = zip(*dict.fromkeys(zip(rows, labels)))
        return _lowest(_splits(rows, labels))
  chosen by entropy: |
    import math
    def best_split(rows, labels):
        def bits(split):
            sides = _sides([row[split[0]] for row in rows], labels, split[1])
            return -sum(n * math.log(n / len(s)) for s in sides for n in Counter(s).values())
        return min(_splits(rows, labels), key=bits, default=None)
  stops at the first rise: |
    def _splits(rows, labels):
        for feature in _features(rows):
            values, last = [row[feature] for row in rows], 9
            for threshold in _thresholds(values):
                if (score := _score(*_sides(values, labels, threshold))) > last:
                    break
                yield feature, threshold, (last := score)
  sorts the rows in place: |
    def best_split(rows, labels):
        best = _lowest(_splits(rows, labels))
        rows.sort()
        return best
