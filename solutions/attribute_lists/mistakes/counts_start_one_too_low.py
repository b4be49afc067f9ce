"""A label's first entry leaves its count at 0. That entry counts too."""

CARDS = ["running-counts"]


def running_counts(entries):
    passed, found = Counter(), []
    for index, (value, label, _) in enumerate(entries):
        if index > 0 and value != entries[index - 1][0]:
            found.append((value, dict(passed)))
        passed[label] = passed.get(label, -1) + 1
    return found
