"""Your counts start again at each new value. They are running totals of everything that you have
passed."""

CARDS = ["running-counts"]


def running_counts(entries):
    passed, found = Counter(), []
    for index, (value, label, _) in enumerate(entries):
        if index > 0 and value != entries[index - 1][0]:
            found.append((value, dict(passed)))
            passed.clear()
        passed[label] += 1
    return found
