"""You count an entry only when the value changes after it. Every entry that you pass counts."""

CARDS = ["running-counts"]


def running_counts(entries):
    passed, found = Counter(), []
    for index, (value, _, _) in enumerate(entries):
        if index > 0 and value != entries[index - 1][0]:
            passed[entries[index - 1][1]] += 1
            found.append((value, dict(passed)))
    return found
