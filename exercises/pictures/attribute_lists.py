from grader.pictures.calls import yours
from grader.pictures.figures import Figure

running_counts = yours("attribute_lists", "running_counts", [(float, dict)])
best_threshold = yours("attribute_lists", "best_threshold", (float, float))

SLEEP = [4, 5, 5, 6, 7, 7, 8, 8, 9, 10]
ALERT = ["no", "no", "no", "no", "yes", "no", "yes", "yes", "yes", "yes"]
ENTRIES = list(zip(SLEEP, ALERT, range(10), strict=True))


def draw_walk():
    """One walk along the sorted list"""
    table = [["question", "not alert so far", "alert so far"]]
    for value, counts in running_counts(ENTRIES):
        bars = ["#" * min(int(counts.get(label, 0)), 20) for label in ("no", "yes")]
        table.append([f"sleep < {value:g}", *bars])
    return Figure("Each row adds to the counts above it, so no entry is read twice.", table=table)


def draw_choice():
    """The threshold that the walk finds"""
    threshold, score = best_threshold(ENTRIES)
    table = [["question", "weighted Gini"], [f"sleep < {threshold:g}", f"{score:.3f}"]]
    return Figure(table=table)
