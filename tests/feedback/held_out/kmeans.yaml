# Model-written and model-labelled, with the known mistakes in view. The format is that of gini.yaml.
styles:
  loops: |
    import math

    def kmeans_rounds(points, centroids, step, max_rounds=100):
        history = [list(centroids)]
        while len(history) <= max_rounds:
            new = step(points, centroids)
            if new == centroids:
                break
            history.append(new)
            centroids = new
        return history

    def total_squared_distance(points, centroids):
        return sum(min(math.dist(p, c) for c in centroids) ** 2 for p in points)

    def best_of_starts(points, starts, step):
        best = None
        for start in starts:
            end = kmeans_rounds(points, start, step)[-1]
            total = total_squared_distance(points, end)
            if best is None or total <= best[1]:
                best = (end, total)
        return best

    def elbow_curve(points, starts, step):
        by_k = {}
        for start in starts:
            by_k.setdefault(len(start), []).append(start)
        return [(k, best_of_starts(points, by_k[k], step)[1]) for k in sorted(by_k)]
wrong:
  - ["history length as the limit", "loops", "<= max_rounds", "< max_rounds"]
  - ["compares sets", "loops", "new == centroids", "set(new) == set(centroids)"]
  - ["not squared", "loops", " ** 2", ""]
  - ["returns the start", "loops", "(end, total)", "(start, total)"]
  - ["first of the history", "loops", "step)[-1]", "step)[0]"]
  - ["keys not sorted", "loops", "sorted(by_k)", "by_k"]
  - ["one start for each k", "loops", "by_k.setdefault(len(start), []).append(start)", "by_k[len(start)] = [start]"]
