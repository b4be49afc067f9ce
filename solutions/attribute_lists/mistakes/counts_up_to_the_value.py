"""Your counts include all the entries that equal the value. Count only those strictly below it."""

CARDS = ["running-counts"]


def running_counts(entries):
    found = []
    for index, (value, _, _) in enumerate(entries):
        if index > 0 and value != entries[index - 1][0]:
            found.append((value, dict(Counter(y for x, y, _ in entries if x <= value))))
    return found
