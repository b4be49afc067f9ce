"""Exact fractions, midpoints, the last of the best thresholds, and counts of zero kept."""

from collections import Counter
from fractions import Fraction


def make_lists(rows, labels):
    lists = []
    for a in range(len(rows[0])):
        entries = [[rows[i][a], labels[i], i] for i in range(len(rows))]
        entries.sort(key=lambda entry: (entry[0], entry[2]))
        lists.append(entries)
    return lists


def running_counts(entries):
    counts = Counter({entry[1]: 0 for entry in entries})
    result = []
    for i in range(len(entries)):
        if i > 0 and entries[i][0] > entries[i - 1][0]:
            result.append((entries[i][0], counts.copy()))
        counts[entries[i][1]] += 1
    return result


def best_threshold(entries):
    n, best = len(entries), None
    left, right = Counter(), Counter(entry[1] for entry in entries)
    for i in range(1, n):
        left[entries[i - 1][1]] += 1
        right[entries[i - 1][1]] -= 1
        if entries[i][0] == entries[i - 1][0]:
            continue
        purity = Fraction(sum(c * c for c in left.values()), i)
        purity += Fraction(sum(c * c for c in right.values()), n - i)
        if best is None or 1 - purity / n <= best[1]:
            best = [(entries[i - 1][0] + entries[i][0]) / 2, 1 - purity / n]
    return best


def split_lists(lists, attribute, threshold):
    side_of = {}
    for value, _, number in lists[attribute]:
        side_of[number] = 0 if value < threshold else 1
    sides = [[[] for _ in lists], [[] for _ in lists]]
    for a in range(len(lists)):
        for entry in lists[a]:
            sides[side_of[entry[2]]][a].append(entry)
    return sides
