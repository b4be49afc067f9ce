"""You count an entry before you record the counts at its value. They must cover only the entries
below that value."""

CARDS = ["running-counts"]


def running_counts(entries):
    passed, found = Counter(), []
    for (value, label, _), (next_value, next_label, _) in pairwise(entries):
        passed[label] += 1
        if next_value != value:
            found.append((next_value, dict(passed + Counter([next_label]))))
    return found
