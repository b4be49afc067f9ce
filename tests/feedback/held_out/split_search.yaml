# Model-written from the exercise's rules alone, and model-labelled. Each style is a right answer.
# A wrong one is: what is wrong, a style, then pairs of text to replace and its replacement.
styles:
  observed: |
    def impurity(labels):
        return 1 - sum((labels.count(c) / len(labels)) ** 2 for c in set(labels))

    def best_split(rows, labels):
        best = None
        for f in range(len(rows[0]) if rows else 0):
            for row in rows:
                t = row[f]
                left = [y for r, y in zip(rows, labels) if r[f] < t]
                right = [y for r, y in zip(rows, labels) if r[f] >= t]
                if not left or not right:
                    continue
                score = (len(left) * impurity(left) + len(right) * impurity(right)) / len(rows)
                if best is None or score < best[2]:
                    best = (f, t, score)
        return best
  midpoints: |
    from collections import Counter

    def gini(ys):
        return 1 - sum((n / len(ys)) ** 2 for n in Counter(ys).values())

    def best_split(rows, labels):
        options = []
        for feature, column in enumerate(zip(*rows)):
            values = sorted(set(column))
            for low, high in zip(values, values[1:]):
                cut = (low + high) / 2
                sides = [], []
                for x, y in zip(column, labels):
                    sides[x >= cut].append(y)
                score = sum(gini(side) * len(side) / len(labels) for side in sides)
                options.append((feature, cut, score))
        return min(options, key=lambda o: o[2]) if options else None
  arrays: |
    import numpy as np

    def g(y):
        return 1 - ((np.unique(y, return_counts=True)[1] / len(y)) ** 2).sum()

    def best_split(rows, labels):
        if len(rows) < 2:
            return None
        X, y = np.array(rows), np.array(labels)
        answer, lowest = None, np.inf
        for j in range(X.shape[1]):
            for t in np.unique(X[:, j])[1:]:
                m = X[:, j] < t
                s = m.mean() * g(y[m]) + (1 - m.mean()) * g(y[~m])
                if s < lowest:
                    answer, lowest = (j, t, s), s
        return answer
  scan: |
    def mixed(ys):
        return sum(a != b for a in ys for b in ys) / len(ys)

    def best_split(rows, labels):
        n = len(rows)
        found = None
        for f in range(len(rows[0]) if n else 0):
            order = sorted(range(n), key=lambda i: rows[i][f])
            xs = [rows[i][f] for i in order]
            ys = [labels[i] for i in order]
            for cut in range(1, n):
                if xs[cut] == xs[cut - 1]:
                    continue
                score = (mixed(ys[:cut]) + mixed(ys[cut:])) / n
                if found is None or score < found[2]:
                    found = f, xs[cut], score
        return found
wrong:
  - [at most and not less than, observed, "r[f] < t", "r[f] <= t", "r[f] >= t", "r[f] > t"]
  - [at most and not less than, arrays, "[1:]", "[:-1]", "X[:, j] < t", "X[:, j] <= t"]
  - [at most and not less than, scan, "f, xs[cut], score", "f, xs[cut - 1], score"]
  - [rows on the threshold dropped, observed, "r[f] >= t", "r[f] > t"]
  - [plain mean of sides, observed, "(len(left) * impurity(left) + len(right) * impurity(right)) / len(rows)", "(impurity(left) + impurity(right)) / 2"]
  - [plain mean of sides, midpoints, "* len(side) / len(labels)", "/ 2"]
  - [plain sum of sides, arrays, "m.mean() * g(y[m]) + (1 - m.mean()) * g(y[~m])", "g(y[m]) + g(y[~m])"]
  - [weights not divided by the total, scan, ")) / n", "))"]
  - [weights swapped, arrays, "g(y[m]) + (1 - m.mean()) * g(y[~m])", "g(y[~m]) + (1 - m.mean()) * g(y[m])"]
  - [highest score, midpoints, "min(options", "max(options"]
  - [highest score, observed, "score < best[2]", "score > best[2]"]
  - [smallest tuple and not score, midpoints, ", key=lambda o: o[2]", ""]
  - [first feature only, arrays, "range(X.shape[1])", "[0]"]
  - [first feature only, observed, "\n    return best", "\n        return best"]
  - [skips the last feature, scan, "len(rows[0]) if n", "len(rows[0]) - 1 if n"]
  - [last feature only, midpoints, "        values = sorted", "        options = []\n        values = sorted"]
  - [empty side allowed, observed, "            if not left or not right:\n                continue\n", ""]
  - [empty side allowed, arrays, "[1:]", ""]
  - [only splits that improve, arrays, "None, np.inf", "None, g(y)"]
  - [only splits that improve, midpoints, "            options.append", "            if score < gini(labels):\n                options.append"]
  - [None for one class, scan, "    found = None\n", "    found = None\n    if len(set(labels)) == 1:\n        return None\n"]
  - [no split raises, midpoints, " if options else None", ""]
  - [no split gives a tuple, observed, "return best", "return best or (None, None, float('inf'))"]
  - [cuts between equal values, scan, "            if xs[cut] == xs[cut - 1]:\n                continue\n", ""]
  - [skips the last threshold, scan, "range(1, n)", "range(1, n - 1)"]
  - [whole midpoints, midpoints, "(low + high) / 2", "(low + high) // 2"]
  - [neighbours not sorted, midpoints, "sorted(set(column))", "list(dict.fromkeys(column))"]
  - [only the mean as threshold, arrays, "np.unique(X[:, j])[1:]", "[X[:, j].mean()] if np.ptp(X[:, j]) else []"]
  - [best score not updated, arrays, "answer, lowest = (j, t, s), s", "answer = (j, t, s)"]
  - [gain for score, scan, "return found", "return found and (found[0], found[1], mixed(labels) / n - found[2])"]
  - [result in another order, midpoints, "(feature, cut, score)", "(score, feature, cut)", "o[2]", "o[0]"]
  - [score left out, observed, "return best", "return best and best[:2]"]
  - [rounded, observed, "(f, t, score)", "(f, t, round(score, 3))"]
  - [sorts its argument, scan, "order = sorted(range(n), key=lambda i: rows[i][f])", "rows.sort(key=lambda r: r[f])\n        order = range(n)"]
  - [labels not sorted with the rows, scan, "[labels[i] for i in order]", "labels"]
  - [two classes only, midpoints, "1 - sum((n / len(ys)) ** 2 for n in Counter(ys).values())", "2 * ys.count(ys[0]) / len(ys) * (1 - ys.count(ys[0]) / len(ys))"]
