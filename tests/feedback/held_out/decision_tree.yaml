# Model-written and model-labelled, with the known mistakes in view. The format is that of gini.yaml.
styles:
  recursive: |
    def majority_label(labels):
        return min(set(labels), key=lambda y: (-labels.count(y), y))

    def predict(tree, row):
        if type(tree) != tuple:
            return tree
        return predict(tree[2] if row[tree[0]] < tree[1] else tree[3], row)

    def part(rows, labels, f, t, left):
        keep = [i for i in range(len(rows)) if (rows[i][f] < t) == left]
        return [rows[i] for i in keep], [labels[i] for i in keep]

    def grow_tree(rows, labels, max_depth, find_split):
        if len(set(labels)) == 1 or max_depth == 0:
            return majority_label(labels)
        s = find_split(rows, labels)
        if s is None:
            return majority_label(labels)
        a = grow_tree(*part(rows, labels, s[0], s[1], True), max_depth - 1, find_split)
        b = grow_tree(*part(rows, labels, s[0], s[1], False), max_depth - 1, find_split)
        return (s[0], s[1], a, b)

    def gini(y):
        return 1 - sum((y.count(c) / len(y)) ** 2 for c in set(y))

    def search(rows, labels):
        best = None
        for f in range(len(rows[0])):
            v = sorted({r[f] for r in rows})
            for low, high in zip(v, v[1:]):
                ys = [part(rows, labels, f, (low + high) / 2, side)[1] for side in (True, False)]
                score = sum(len(y) * gini(y) for y in ys) / len(rows)
                if best is None or score <= best[2]:
                    best = (f, (low + high) / 2, score)
        return best

    def cart_tree(rows, labels, max_depth):
        return grow_tree(rows, labels, max_depth, search)

    def feature_importance(tree, rows, labels, impurity):
        out = [0.0] * len(rows[0])
        def walk(t, r, y):
            if type(t) == tuple:
                (lr, ly), (rr, ry) = part(r, y, t[0], t[1], True), part(r, y, t[0], t[1], False)
                out[t[0]] += len(y) * impurity(y) - len(ly) * impurity(ly) - len(ry) * impurity(ry)
                walk(t[2], lr, ly)
                walk(t[3], rr, ry)
        walk(tree, rows, labels)
        return [x / sum(out) if sum(out) else 0.0 for x in out]
wrong:
  - ["tie by set order", "recursive", "(-labels.count(y), y)", "-labels.count(y)"]
  - ["predict with <=", "recursive", "]] < tree", "]] <= tree"]
  - ["depth below zero", "recursive", "max_depth == 0", "max_depth < 0"]
  - ["search not weighted", "recursive", "len(y) * gini(y)", "gini(y)"]
  - ["search stops without a gain", "recursive", "    return best", "    return best if best and best[2] < gini(labels) - 1e-12 else None"]
  - ["search of one feature", "recursive", "for f in range(len(rows[0]))", "for f in range(1)"]
  - ["importance overwritten", "recursive", "]] +=", "]] ="]
  - ["right subtree not walked", "recursive", "            walk(t[3], rr, ry)\n", ""]
