"""You compare the first entry with entries[-1], the last, and so give a pair for the smallest
value. Start comparing at the second entry."""

CARDS = ["running-counts"]


def running_counts(entries):
    passed, found = Counter(), []
    for index, (value, label, _) in enumerate(entries):
        if value != entries[index - 1][0]:
            found.append((value, dict(passed)))
        passed[label] += 1
    return found
