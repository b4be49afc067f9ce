# Model-written from the exercise's rules alone, and model-labelled. Each style is a right answer.
# A wrong one is: what is wrong, a style, then pairs of text to replace and its replacement.
styles:
  loops: |
    def assign(points, centroids):
        result = []
        for p in points:
            best, best_d = 0, float("inf")
            for j, c in enumerate(centroids):
                d = sum((a - b) ** 2 for a, b in zip(p, c))
                if d < best_d:
                    best, best_d = j, d
            result.append(best)
        return result

    def kmeans_step(points, centroids):
        clusters = [[] for _ in centroids]
        for p, j in zip(points, assign(points, centroids)):
            clusters[j].append(p)
        moved = []
        for j, members in enumerate(clusters):
            if not members:
                moved.append(centroids[j])
                continue
            moved.append(tuple(sum(xs) / len(members) for xs in zip(*members)))
        return moved
  arrays: |
    import numpy as np

    def assign(points, centroids):
        return [int(np.argmin(np.linalg.norm(np.array(centroids) - p, axis=1))) for p in points]

    def kmeans_step(points, centroids):
        where = np.array(assign(points, centroids))
        data = np.array(points)
        new = np.array(centroids, dtype=float)
        for j in range(len(new)):
            if (where == j).any():
                new[j] = data[where == j].mean(axis=0)
        return [tuple(row) for row in new]
  groups: |
    from math import dist
    from statistics import fmean

    def assign(points, centroids):
        return [min(range(len(centroids)), key=lambda j: dist(p, centroids[j])) for p in points]

    def kmeans_step(points, centroids):
        groups = {}
        for i, j in enumerate(assign(points, centroids)):
            groups.setdefault(j, []).append(points[i])
        out = list(centroids)
        for j in groups:
            out[j] = tuple(fmean(p[d] for p in groups[j]) for d in range(len(out[j])))
        return out
  sums: |
    def assign(points, centroids):
        labels = []
        for point in points:
            ds = [sum((x - y) * (x - y) for x, y in zip(point, c)) for c in centroids]
            labels.append(ds.index(min(ds)))
        return labels

    def kmeans_step(points, centroids):
        sums = [[0] * len(c) for c in centroids]
        counts = [0] * len(centroids)
        for point, j in zip(points, assign(points, centroids)):
            counts[j] += 1
            for d, x in enumerate(point):
                sums[j][d] += x
        return [[s / n for s in row] if n else c for row, n, c in zip(sums, counts, centroids)]
wrong:
  - [higher index at equal distance, loops, "d < best_d", "d <= best_d"]
  - [higher index at equal distance, sums, "ds.index(min(ds))", "{d: j for j, d in enumerate(ds)}[min(ds)]"]
  - [manhattan, loops, "(a - b) ** 2", "abs(a - b)"]
  - [manhattan, arrays, "axis=1)))", "ord=1, axis=1)))"]
  - [differences not squared, sums, "(x - y) * (x - y)", "x - y"]
  - [farthest centroid, groups, "[min(", "[max("]
  - [farthest centroid, arrays, "argmin", "argmax"]
  - [two dimensions only, loops, "sum((a - b) ** 2 for a, b in zip(p, c))", "(p[0] - c[0]) ** 2 + (p[1] - c[1]) ** 2"]
  - [first dimension only, groups, "dist(p, centroids[j])", "abs(p[0] - centroids[j][0])"]
  - [best distance not updated, loops, "best, best_d = j, d", "best = j"]
  - [best distance starts at 0, loops, "float(\"inf\")", "0"]
  - [best distance not reset, loops, "    for p in points:\n        best, best_d = 0, float(\"inf\")", "    best, best_d = 0, float(\"inf\")\n    for p in points:"]
  - [returns centroids and not indices, groups, "min(range(len(centroids)), key=lambda j: dist(p, centroids[j]))", "min(centroids, key=lambda c: dist(p, c))"]
  - [returns distances, sums, "ds.index(min(ds))", "min(ds)"]
  - [indices from 1, loops, "result.append(best)", "result.append(best + 1)", "clusters[j].append", "clusters[j - 1].append"]
  - [returns inside the loop, sums, "\n    return labels", "\n        return labels"]
  - [empty cluster dropped, loops, "            moved.append(centroids[j])\n", ""]
  - [empty cluster dropped, sums, " if n else c for row, n, c in zip(sums, counts, centroids)", " for row, n in zip(sums, counts) if n"]
  - [empty cluster divides by zero, sums, " if n else c for", " for"]
  - [empty cluster gives nan, arrays, "(where == j).any()", "True"]
  - [empty cluster gives an empty point, loops, "        if not members:\n            moved.append(centroids[j])\n            continue\n", ""]
  - [empty cluster goes to the origin, sums, "if n else c", "if n else row"]
  - [empty cluster goes to the origin, arrays, "np.array(centroids, dtype=float)", "np.zeros(np.shape(centroids))"]
  - [changes its argument, groups, "list(centroids)", "centroids"]
  - [floor division, loops, "sum(xs) / len", "sum(xs) // len"]
  - [integer array, arrays, ", dtype=float", ""]
  - [rounded, sums, "[s / n for", "[round(s / n, 2) for"]
  - [divides by all points, loops, "/ len(members)", "/ len(points)"]
  - [sum and not mean, arrays, ".mean(axis", ".sum(axis"]
  - [mean over every coordinate, arrays, ".mean(axis=0)", ".mean()"]
  - [median, groups, "import fmean", "import median as fmean"]
  - [one list shared by all clusters, loops, "[[] for _ in centroids]", "[[]] * len(centroids)"]
  - [one list shared by all clusters, sums, "[[0] * len(c) for c in centroids]", "[[0] * len(centroids[0])] * len(centroids)"]
  - [centroids in order of first use, groups, "return out", "return [out[j] for j in groups] + [out[j] for j in range(len(out)) if j not in groups]"]
  - [old centroid counted in the mean, loops, "[[] for _ in centroids]", "[[c] for c in centroids]"]
  - [repeated points counted once, groups, "setdefault(j, []).append", "setdefault(j, set()).add"]
  - [runs to convergence, groups, "return out", "return out if out == list(centroids) else kmeans_step(points, out)"]
