"""You pair the counts with the last value that you passed. With `value < threshold`, the cut is
named by the next value."""

CARDS = ["running-counts", "split-threshold"]


def running_counts(entries):
    passed, found = Counter(), []
    for (value, label, _), (next_value, _, _) in pairwise(entries):
        passed[label] += 1
        if next_value != value:
            found.append((value, dict(passed)))
    return found
