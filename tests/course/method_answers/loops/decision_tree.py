"""Builds on the student's split_search.py, and makes its questions as named tuples."""

from collections import namedtuple

Question = namedtuple("Question", "feature threshold left right")


def majority_label(labels):
    best = labels[0]
    for label in labels:
        lead = labels.count(label) - labels.count(best)
        if lead > 0 or (lead == 0 and label < best):
            best = label
    return best


def predict(tree, row):
    if type(tree) in (str, int, bool):
        return tree
    if row[tree[0]] >= tree[1]:
        return predict(tree[3], row)
    return predict(tree[2], row)


def pick(items, rows, feature, threshold, below):
    return [items[i] for i in range(len(rows)) if (rows[i][feature] < threshold) == below]


def grow_tree(rows, labels, max_depth, find_split):
    split = None
    if max_depth > 0 and labels.count(labels[0]) < len(labels):
        split = find_split(rows[::-1], labels[::-1])
    if not split:
        return majority_label(labels)
    children = {}
    for below in (False, True):
        how = (rows, split[0], split[1], below)
        children[below] = grow_tree(pick(rows, *how), pick(labels, *how), max_depth - 1, find_split)
    return Question(split[0], split[1], children[True], children[False])


def cart_tree(rows, labels, max_depth):
    from split_search import best_split

    return grow_tree(rows, labels, max_depth, best_split)


def feature_importance(tree, rows, labels, impurity):
    totals = [0] * len(rows[0])
    waiting = [(tree, rows, labels)]
    while waiting:
        node, node_rows, node_labels = waiting.pop()
        if isinstance(node, tuple):
            totals[node[0]] += len(node_labels) / len(labels) * impurity(node_labels)
            for child, below in ((node[2], True), (node[3], False)):
                how = (node_rows, node[0], node[1], below)
                side = pick(node_labels, *how)
                totals[node[0]] -= len(side) / len(labels) * impurity(side)
                waiting.append((child, pick(node_rows, *how), side))
    if sum(totals) == 0:
        return totals
    return tuple(total / sum(totals) for total in totals)
