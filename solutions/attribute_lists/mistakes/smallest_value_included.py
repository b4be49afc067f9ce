"""You give a pair for the smallest value too. Nothing lies below it, so it is no threshold."""

CARDS = ["running-counts"]


def running_counts(entries):
    passed, found = Counter(), []
    for index, (value, label, _) in enumerate(entries):
        if index == 0 or value != entries[index - 1][0]:
            found.append((value, dict(passed)))
        passed[label] += 1
    return found
