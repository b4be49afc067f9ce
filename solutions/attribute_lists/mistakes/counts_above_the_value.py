"""You count the entries from the value upwards. Count those that you have passed, below it."""

CARDS = ["running-counts"]


def running_counts(entries):
    passed, found = Counter(), []
    for index, (value, label, _) in enumerate(entries):
        if index > 0 and value != entries[index - 1][0]:
            found.append((value, dict(Counter(entry[1] for entry in entries) - passed)))
        passed[label] += 1
    return found
