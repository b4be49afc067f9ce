"""You miss the pair that follows a value of 0. 0 counts as false in an `if`, so test for no
previous value with `is None`."""

CARDS = ["running-counts"]


def running_counts(entries):
    passed, found = Counter(), []
    for index, (value, label, _) in enumerate(entries):
        if index > 0 and entries[index - 1][0] and value != entries[index - 1][0]:
            found.append((value, dict(passed)))
        passed[label] += 1
    return found
