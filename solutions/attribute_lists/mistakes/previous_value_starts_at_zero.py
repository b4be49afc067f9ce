"""You start from a previous value of 0, so the smallest value gets a pair unless it is 0. Start
from the first entry's value."""

CARDS = ["running-counts"]


def running_counts(entries):
    passed, found = Counter(), []
    for index, (value, label, _) in enumerate(entries):
        if value != (entries[index - 1][0] if index else 0):
            found.append((value, dict(passed)))
        passed[label] += 1
    return found
