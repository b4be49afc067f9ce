# Model-written from the exercise's rules alone, and model-labelled. Each style is a right answer.
# A wrong one is: what is wrong, a style, then pairs of text to replace and its replacement.
styles:
  pairs: |
    import math

    def nearest_neighbours(points, query, k):
        if k < 1 or k > len(points):
            raise ValueError("bad k")
        found = []
        for i in range(len(points)):
            d = 0
            for j in range(len(query)):
                d += (points[i][j] - query[j]) ** 2
            found.append((math.sqrt(d), i))
        found.sort()
        return [i for d, i in found[:k]]

    def knn_predict(points, labels, query, k):
        votes = {}
        for i in nearest_neighbours(points, query, k):
            votes[labels[i]] = votes.get(labels[i], 0) + 1
        best, most = None, 0
        for label, n in votes.items():
            if n > most:
                best, most = label, n
        return best
  counter: |
    from collections import Counter
    from math import dist

    def nearest_neighbours(points, query, k):
        if not 1 <= k <= len(points):
            raise ValueError(k)
        return sorted(range(len(points)), key=lambda i: dist(points[i], query))[:k]

    def knn_predict(points, labels, query, k):
        near = [labels[i] for i in nearest_neighbours(points, query, k)]
        return Counter(near).most_common(1)[0][0]
  arrays: |
    import numpy as np

    def nearest_neighbours(points, query, k):
        if k <= 0 or len(points) < k:
            raise ValueError("k is out of range")
        gaps = np.array(points) - np.array(query)
        d = (gaps**2).sum(axis=1)
        return np.argsort(d, kind="stable")[:k].tolist()

    def knn_predict(points, labels, query, k):
        near = [labels[i] for i in nearest_neighbours(points, query, k)]
        return max(near, key=near.count)
  picking: |
    def distance(a, b):
        return sum((x - y) ** 2 for x, y in zip(a, b)) ** 0.5

    def nearest_neighbours(points, query, k):
        if k < 1:
            raise ValueError("k is too small")
        if k > len(points):
            raise ValueError("k is too large")
        ds = [distance(p, query) for p in points]
        chosen = []
        while len(chosen) < k:
            i = ds.index(min(ds))
            chosen.append(i)
            ds[i] = float("inf")
        return chosen

    def knn_predict(points, labels, query, k):
        near = []
        for i in nearest_neighbours(points, query, k):
            near.append(labels[i])
        top = max(near.count(x) for x in near)
        tied = [x for x in near if near.count(x) == top]
        return tied[0]
wrong:
  - [manhattan, pairs, "(points[i][j] - query[j]) ** 2", "abs(points[i][j] - query[j])"]
  - [manhattan, arrays, "(gaps**2)", "np.abs(gaps)"]
  - [differences not squared, arrays, "(gaps**2)", "gaps"]
  - [squares the sum, picking, "sum((x - y) ** 2 for x, y in zip(a, b)) ** 0.5", "sum(x - y for x, y in zip(a, b)) ** 2"]
  - [two dimensions only, picking, "sum((x - y) ** 2 for x, y in zip(a, b))", "((a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2)"]
  - [last dimension only, pairs, "d += (points", "d = (points"]
  - [farthest first, counter, "query))[:k]", "query), reverse=True)[:k]"]
  - [farthest first, pairs, "found.sort()", "found.sort(reverse=True)"]
  - [returns points, counter, "sorted(range(len(points)), key=lambda i: dist(points[i], query))[:k]", "sorted(points, key=lambda p: dist(p, query))[:k]", "labels[i] for", "labels[points.index(i)] for"]
  - [returns distances, pairs, "[i for d, i in", "[d for d, i in"]
  - [index of a repeated value, counter, "sorted(range(len(points)), key=lambda i: dist(points[i], query))[:k]", "[points.index(p) for p in sorted(points, key=lambda p: dist(p, query))[:k]]"]
  - [index of a repeated value, picking, "        i = ds.index(min(ds))", "        i = ds.index(sorted(ds)[len(chosen)])", "        ds[i] = float(\"inf\")\n", ""]
  - [indices shift as items are removed, picking, "ds[i] = float(\"inf\")", "ds.pop(i)"]
  - [higher index at equal distance, pairs, "found.sort()", "found.sort(key=lambda t: (t[0], -t[1]))"]
  - [equal distances ordered by point, counter, "dist(points[i], query))", "(dist(points[i], query), points[i]))"]
  - [neighbours in index order, picking, "return chosen", "return sorted(chosen)"]
  - [one neighbour too many, arrays, "[:k]", "[: k + 1]"]
  - [skips the nearest, counter, "[:k]", "[1 : k + 1]"]
  - [skips a point on the query, pairs, "        found.append(", "        if d > 0:\n            found.append("]
  - [k not checked, counter, "    if not 1 <= k <= len(points):\n        raise ValueError(k)\n", ""]
  - [k not checked, arrays, "    if k <= 0 or len(points) < k:\n        raise ValueError(\"k is out of range\")\n", ""]
  - [k of 0 allowed, pairs, "k < 1 or", "k < 0 or"]
  - [large k allowed, pairs, " or k > len(points)", ""]
  - [k of all points refused, picking, "k > len(points)", "k >= len(points)"]
  - [k of 1 refused, counter, "1 <= k", "1 < k"]
  - [error returned and not raised, pairs, "raise ValueError", "return ValueError"]
  - [wrong kind of error, arrays, "ValueError", "Exception"]
  - [sorts its argument, counter, "    return sorted(range", "    points.sort(key=lambda p: dist(p, query))\n    return sorted(range"]
  - [tied vote to the smallest label, picking, "tied[0]", "min(tied)"]
  - [tied vote to the smallest label, arrays, "return max(near, key=near.count)", "values, counts = np.unique(near, return_counts=True)\n    return values[counts.argmax()]"]
  - [tied vote to the largest label, pairs, "    return best", "    return max((n, label) for label, n in votes.items())[1]"]
  - [tied vote in set order, arrays, "max(near, key", "max(set(near), key"]
  - [tied vote to the farthest, pairs, "n > most", "n >= most"]
  - [tied vote to the nearest point of all, picking, "return tied[0]", "return tied[0] if len(set(tied)) == 1 else near[0]"]
  - [no vote, picking, "tied[0]", "near[0]"]
  - [returns the count too, counter, "[0][0]", "[0]"]
  - [largest label and no count, pairs, "    return best", "    return max(votes)"]
  - [first labels and not the neighbours, picking, "for i in nearest_neighbours(points, query, k):", "for i in range(len(nearest_neighbours(points, query, k))):"]
  - [votes kept between calls, pairs, "query, k):\n    votes = {}", "query, k, votes={}):"]
  - [endless loop, picking, "        chosen.append(i)\n        ds[i] = float(\"inf\")", "        if i not in chosen:\n            chosen.append(i)"]
