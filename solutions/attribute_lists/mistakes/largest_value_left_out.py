"""You give no pair for the largest value. It is a threshold too, with all the smaller values below
it."""

CARDS = ["running-counts"]


def running_counts(entries):
    passed, found = Counter(), []
    for index, (value, label, _) in enumerate(entries):
        if index > 0 and value != entries[index - 1][0]:
            found.append((value, dict(passed)))
        passed[label] += 1
    return found[:-1]
