"""Measures how well group IDs follow the labels of the solutions in tests/feedback/held_out/.

    python benchmarks/group_quality.py [--details] [EXERCISE...]

Purity is the share of solutions in groups of two or more that have their group's commonest label.
Recall is the share of pairs with one label that are in one group.
"""

import sys
from collections import Counter, defaultdict
from math import comb

from feedback_quality import Results, grade_solutions, iter_solutions

_DEFAULT_EXERCISES = ("gini", "knn", "kmeans_step", "precision_recall", "split_search")
_LARGEST_GROUP_COUNT = 10


def _count_labels_by_group(results: Results, exercise_name: str) -> list[Counter[str]]:
    """Return the label counts of each group, the largest group first."""
    groups: dict[str, Counter[str]] = defaultdict(Counter)
    for solution, result in results.items():
        if result.group and solution.exercise_name == exercise_name:
            groups[result.group][solution.bug_label] += 1
    return sorted(groups.values(), key=lambda labels: -labels.total())


def _format_row(name: str, groups: list[Counter[str]]) -> str:
    label_counts = sum(groups, Counter())
    shared_groups = [labels for labels in groups if labels.total() > 1]
    largest_size = sum(labels.total() for labels in groups[:_LARGEST_GROUP_COUNT])
    pure_count = sum(max(labels.values()) for labels in shared_groups)
    pair_count = sum(comb(count, 2) for labels in groups for count in labels.values())
    cells = (
        label_counts.total(),
        len(groups),
        f"{largest_size}/{label_counts.total()}",
        f"{pure_count}/{sum(labels.total() for labels in shared_groups)}",
        f"{pair_count}/{sum(comb(count, 2) for count in label_counts.values())}",
    )
    return f"{name:18}" + "".join(f"{cell:>12}" for cell in cells)


def main(arguments: list[str]) -> None:
    names = [argument for argument in arguments if argument != "--details"] or _DEFAULT_EXERCISES
    results = grade_solutions([solution for name in names for solution in iter_solutions(name)])
    columns = ("solutions", "groups", "ten largest", "purity", "recall")
    print(f"{'':18}" + "".join(f"{column:>12}" for column in columns))
    for name in names:
        groups = _count_labels_by_group(results, name)
        print(_format_row(name, groups))
        for labels in groups if "--details" in arguments else ():
            print(f"    {dict(labels)}")


if __name__ == "__main__":
    main(sys.argv[1:])
