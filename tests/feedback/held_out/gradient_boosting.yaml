# Model-written and model-labelled, with the known mistakes in view. The format is that of gini.yaml.
styles:
  midpoints: |
    def boosted_predict(start, stumps, learning_rate, row):
        y = start
        for f, t, left, right in stumps:
            y += learning_rate * (left if row[f] < t else right)
        return y

    def residuals(rows, targets, start, stumps, learning_rate):
        return [targets[i] - boosted_predict(start, stumps, learning_rate, rows[i]) for i in range(len(rows))]

    def fit_stump(rows, targets):
        best, lowest = None, float("inf")
        for f in range(len(rows[0])):
            v = sorted({r[f] for r in rows})
            for i in range(len(v) - 1):
                t = (v[i] + v[i + 1]) / 2
                a = [y for r, y in zip(rows, targets) if r[f] < t]
                b = [y for r, y in zip(rows, targets) if r[f] >= t]
                ma, mb = sum(a) / len(a), sum(b) / len(b)
                error = sum((y - ma) ** 2 for y in a) + sum((y - mb) ** 2 for y in b)
                if error < lowest:
                    best, lowest = (f, t, ma, mb), error
        return best

    def boost(rows, targets, rounds, learning_rate):
        start, stumps = sum(targets) / len(targets), []
        for _ in range(rounds):
            s = fit_stump(rows, residuals(rows, targets, start, stumps, learning_rate))
            if s is None:
                break
            stumps.append(s)
        return start, stumps
wrong:
  - ["assigns in the loop", "midpoints", "y += l", "y = start + l"]
  - ["first feature", "midpoints", "range(len(rows[0]))", "range(1)"]
  - ["absolute error", "midpoints", "(y - ma) ** 2", "abs(y - ma)", "(y - mb) ** 2", "abs(y - mb)"]
  - ["best starts at a million", "midpoints", "float(\"inf\")", "1e6"]
  - ["range one short", "midpoints", "len(v) - 1", "len(v) - 2"]
  - ["fits the targets", "midpoints", "fit_stump(rows, residuals(rows, targets, start, stumps, learning_rate))", "fit_stump(rows, targets)"]
  - ["trains with rate one", "midpoints", "stumps, learning_rate))", "stumps, 1))"]
  - ["stores scaled stumps", "midpoints", "append(s)", "append((s[0], s[1], s[2] * learning_rate, s[3] * learning_rate))"]
