# Model-written and model-labelled, with the known mistakes in view. The format is that of gini.yaml.
styles:
  midpoints: |
    def make_lists(rows, labels):
        return [sorted([(r[a], labels[i], i) for i, r in enumerate(rows)], key=lambda e: e[0])
                for a in range(len(rows[0]))]

    def running_counts(entries):
        out, counts, previous = [], {}, None
        for value, label, _ in entries:
            if previous is not None and value != previous:
                out.append((value, counts.copy()))
            counts[label] = counts.get(label, 0) + 1
            previous = value
        return out

    def gini(counts):
        n = sum(counts)
        return 1 - sum((c / n) ** 2 for c in counts)

    def best_threshold(entries):
        total, best = {}, None
        for e in entries:
            total[e[1]] = total.get(e[1], 0) + 1
        for value, below in running_counts(entries):
            left = list(below.values())
            right = [total[y] - below.get(y, 0) for y in total]
            score = (sum(left) * gini(left) + sum(right) * gini(right)) / len(entries)
            if best is None or score <= best[1]:
                best = ((entries[sum(left) - 1][0] + value) / 2, score)
        return best

    def split_lists(lists, attribute, threshold):
        yes = [e[2] for e in lists[attribute] if e[0] < threshold]
        return ([[e for e in l if e[2] in yes] for l in lists],
                [[e for e in l if e[2] not in yes] for l in lists])
wrong:
  - ["sorts whole entries", "midpoints", ", key=lambda e: e[0]", ""]
  - ["no copy", "midpoints", ".copy()", ""]
  - ["zero is falsy", "midpoints", "previous is not None", "previous"]
  - ["plain mean", "midpoints", "(sum(left) * gini(left) + sum(right) * gini(right)) / len(entries)", "(gini(left) + gini(right)) / 2"]
  - ["keeps the highest", "midpoints", "score <= best", "score > best"]
  - ["right side is the total", "midpoints", " - below.get(y, 0)", ""]
  - ["split with <=", "midpoints", "e[0] < t", "e[0] <= t"]
  - ["counts again for each threshold", "midpoints", "left = list(below.values())", "left = [sum(e[1] == y for e in entries if e[0] < value) for y in total]"]
