"""You never count the first entry. It gives no pair, but it is below every threshold."""

CARDS = ["running-counts"]


def running_counts(entries):
    passed, found = Counter(), []
    for index, (value, label, _) in enumerate(entries):
        if index > 0 and value != entries[index - 1][0]:
            found.append((value, dict(passed)))
        passed[label] += index > 0
    return found
