"""You set a label's count to 1 each time. Add 1 to the count that it already has."""

CARDS = ["running-counts"]


def running_counts(entries):
    passed, found = Counter(), []
    for index, (value, label, _) in enumerate(entries):
        if index > 0 and value != entries[index - 1][0]:
            found.append((value, dict(passed)))
        passed[label] = 1
    return found
