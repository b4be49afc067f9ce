# Model-written from the exercise's rules alone, and model-labelled. Each style is a right answer.
# A wrong one is: what is wrong, a style, then pairs of text to replace and its replacement.
styles:
  loops: |
    def gini(labels):
        if len(labels) == 0:
            return 0.0
        counts = {}
        for label in labels:
            counts[label] = counts.get(label, 0) + 1
        total = 0
        for c in counts.values():
            total += (c / len(labels)) ** 2
        return 1 - total

    def weighted_gini(groups):
        n = 0
        for g in groups:
            n += len(g)
        if n == 0:
            return 0.0
        result = 0
        for g in groups:
            result += gini(g) * len(g) / n
        return result
  counter: |
    from collections import Counter

    def gini(labels):
        size = len(labels)
        return 1.0 - sum((v / size) ** 2 for v in Counter(labels).values()) if size else 0.0

    def weighted_gini(groups):
        everyone = sum(map(len, groups))
        return sum(len(x) * gini(x) for x in groups) / everyone if everyone else 0.0
  arrays: |
    import numpy as np

    def gini(labels):
        if not labels:
            return 0.0
        _, counts = np.unique(labels, return_counts=True)
        p = counts / counts.sum()
        return 1 - np.sum(p**2)

    def weighted_gini(groups):
        sizes = np.array([len(g) for g in groups])
        if sizes.sum() == 0:
            return 0.0
        return np.average([gini(g) for g in groups], weights=sizes)
  counting: |
    def gini(labels):
        impurity = 0.0
        for kind in set(labels):
            share = labels.count(kind) / len(labels)
            print("share", share)
            impurity += share * (1 - share)
        return impurity

    def weighted_gini(groups):
        merged = []
        for group in groups:
            merged.extend(group)
        score = 0.0
        for group in groups:
            if group:
                score += len(group) / len(merged) * gini(group)
        return score
wrong:
  - [empty group gives 1, loops, "    if len(labels) == 0:\n        return 0.0\n", ""]
  - [empty group gives 1, counter, " if size else 0.0", ""]
  - [empty group gives 1, arrays, "    if not labels:\n        return 0.0\n", ""]
  - [empty group gives None, loops, "== 0:\n        return 0.0\n    counts", "== 0:\n        return\n    counts"]
  - [divides by an empty group, counter, "1.0 - sum((v / size) ** 2 for v in Counter(labels).values()) if size else 0.0", "1 - sum(v * v for v in Counter(labels).values()) / size**2"]
  - [shares not squared, loops, "(c / len(labels)) ** 2", "c / len(labels)"]
  - [shares doubled, arrays, "p**2", "p*2"]
  - [caret for power, counter, "** 2", "^ 2"]
  - [no one minus, loops, "return 1 - total", "return total"]
  - [no one minus, arrays, "1 - np.sum", "np.sum"]
  - [counts for shares, arrays, "counts / counts.sum()", "counts"]
  - [floor division, counter, "v / size", "v // size"]
  - [only the count is squared, loops, "(c / len(labels)) ** 2", "c ** 2 / len(labels)"]
  - [only the size is squared, counter, "(v / size) ** 2", "v / size ** 2"]
  - [divides by the number of classes, loops, "c / len(labels)", "c / len(counts)"]
  - [each label and not each class, counting, "set(labels)", "labels"]
  - [two classes only, counter, "1.0 - sum((v / size) ** 2 for v in Counter(labels).values())", "2 * labels.count(labels[0]) / size * (1 - labels.count(labels[0]) / size)"]
  - [labels 0 and 1 only, counting, "set(labels):", "(0, 1) if labels else ():"]
  - [rounded, loops, "return 1 - total", "return round(1 - total, 3)"]
  - [rounded, counting, "return score", "return round(score, 4)"]
  - [entropy, arrays, "1 - np.sum(p**2)", "-np.sum(p * np.log2(p))"]
  - [sorts its argument, counting, "    impurity = 0.0", "    labels.sort()\n    impurity = 0.0"]
  - [counts kept between calls, loops, "def gini(labels):", "def gini(labels, counts={}):", "    counts = {}\n", ""]
  - [returns inside the loop, loops, "** 2\n    return 1 - total", "** 2\n        return 1 - total"]
  - [plain mean of groups, loops, "gini(g) * len(g) / n", "gini(g) / len(groups)"]
  - [plain mean of groups, arrays, "np.average([gini(g) for g in groups], weights=sizes)", "np.mean([gini(g) for g in groups])"]
  - [plain sum of groups, counting, "len(group) / len(merged) * gini(group)", "gini(group)"]
  - [weights not divided by the total, counter, " / everyone if", " if"]
  - [weights over the number of groups, counter, "sum(map(len, groups))", "len(groups)"]
  - [no labels at all divides by zero, loops, "    if n == 0:\n        return 0.0\n", ""]
  - [no labels at all divides by zero, counter, "if everyone else", "if groups else"]
  - [two groups only, counting, "    score = 0.0\n    for group in groups:", "    score = 0.0\n    left, right = groups\n    for group in (left, right):"]
  - [groups pooled, counting, "return score", "return gini(merged)"]
  - [extends the first group, counting, "merged = []\n    for group in groups:", "merged = groups[0] if groups else []\n    for group in groups[1:]:"]
  - [keeps only the last group, loops, "result += gini", "result = gini"]
  - [empty group gives 1 and plain mean of groups, counter, " if size else 0.0", "", "sum(len(x) * gini(x) for x in groups) / everyone", "sum(map(gini, groups)) / len(groups)"]
