from collections import Counter, defaultdict


def bin_values(values, edges):
    bins = []
    for value in values:
        number = 0
        while number < len(edges) and value >= edges[number]:
            number += 1
        bins.append(number)
    return bins


def hunt_tree(rows, labels, measure):
    best_score, best, best_parts = float("-inf"), None, None
    for attribute in range(len(rows[0])):
        parts = defaultdict(list)
        for i in reversed(range(len(rows))):
            parts[rows[i][attribute]].append(i)
        if len(parts) >= 2:
            score = measure([[labels[i] for i in part] for part in parts.values()])
            if score > best_score:
                best_score, best, best_parts = score, attribute, parts
    counts = Counter(labels)
    if best is None or len(counts) == 1:
        return min(counts, key=lambda label: (-counts[label], label))
    for value, part in best_parts.items():
        best_parts[value] = hunt_tree([rows[i] for i in part], [labels[i] for i in part], measure)
    return [best, best_parts]


def classify(tree, row, default):
    if not isinstance(tree, tuple):
        return tree
    return classify(tree[1].get(row[tree[0]], default), row, default)


def tree_rules(tree, names, so_far=""):
    if not isinstance(tree, tuple):
        return [(so_far + " THEN " if so_far else "ALWAYS ") + str(tree)]
    rules = []
    for value in tree[1]:
        condition = names[tree[0]] + " = " + str(value)
        text = so_far + " AND " + condition if so_far else "IF " + condition
        rules = tree_rules(tree[1][value], names, text) + rules
    return rules
