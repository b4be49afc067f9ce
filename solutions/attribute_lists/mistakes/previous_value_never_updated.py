"""You compare each value with the smallest, so equal values further on each get a pair. Compare
with the value just before."""

CARDS = ["running-counts"]


def running_counts(entries):
    passed, found = Counter(), []
    for index, (value, label, _) in enumerate(entries):
        if index > 0 and value != entries[0][0]:
            found.append((value, dict(passed)))
        passed[label] += 1
    return found
