"""You count only the first of the entries with the same value. Every entry that you pass counts,
even when the value does not change."""

CARDS = ["running-counts"]


def running_counts(entries):
    passed, found = Counter(), []
    for index, (value, label, _) in enumerate(entries):
        if index > 0 and value != entries[index - 1][0]:
            found.append((value, dict(passed)))
        if index == 0 or value != entries[index - 1][0]:
            passed[label] += 1
    return found
