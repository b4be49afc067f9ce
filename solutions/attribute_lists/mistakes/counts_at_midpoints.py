"""You pair the counts with the midpoint of two values. Here each pair holds the higher value
itself."""

CARDS = ["running-counts"]


def running_counts(entries):
    passed, found = Counter(), []
    for index, (value, label, _) in enumerate(entries):
        if index > 0 and value != entries[index - 1][0]:
            found.append(((value + entries[index - 1][0]) / 2, dict(passed)))
        passed[label] += 1
    return found
