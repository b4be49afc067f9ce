# Model-written and model-labelled, with the known mistakes in view. The format is that of gini.yaml.
styles:
  loops: |
    def bin_values(values, edges):
        return [sum(v >= e for e in edges) for v in values]

    def hunt_tree(rows, labels, measure):
        leaf = sorted(set(labels), key=lambda y: (-labels.count(y), y))[0]
        if len(set(labels)) == 1:
            return leaf
        best, top = None, float("-inf")
        for a in range(len(rows[0])):
            values = {r[a] for r in rows}
            if len(values) < 2:
                continue
            score = measure([[y for r, y in zip(rows, labels) if r[a] == v] for v in values])
            if score > top:
                best, top = a, score
        if best is None:
            return leaf
        branches = {}
        for v in {r[best] for r in rows}:
            keep = [i for i, r in enumerate(rows) if r[best] == v]
            branches[v] = hunt_tree([rows[i] for i in keep], [labels[i] for i in keep], measure)
        return (best, branches)

    def classify(tree, row, default):
        if not isinstance(tree, tuple):
            return tree
        if row[tree[0]] in tree[1]:
            return classify(tree[1][row[tree[0]]], row, default)
        return default

    def tree_rules(tree, names):
        rules = []
        def walk(t, path):
            if isinstance(t, tuple):
                for v, sub in t[1].items():
                    walk(sub, path + [f"{names[t[0]]} = {v}"])
            elif path:
                rules.append("IF " + " AND ".join(path) + " THEN " + str(t))
            else:
                rules.append("ALWAYS " + str(t))
        walk(tree, [])
        return rules
wrong:
  - ["edge goes low", "loops", "v >= e", "v > e"]
  - ["best starts at minus one", "loops", "float(\"-inf\")", "-1"]
  - ["ties to the last", "loops", "score > top", "score >= top"]
  - ["attribute zero is falsy", "loops", "best is None", "not best"]
  - ["no default", "loops", "    return default\n", ""]
  - ["label not converted", "loops", "str(t)", "t"]
  - ["path shared", "loops", "walk(sub, path + [f\"{names[t[0]]} = {v}\"])", "path.append(f\"{names[t[0]]} = {v}\"); walk(sub, path)"]
