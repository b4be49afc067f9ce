"""Every pair in your answer holds the same dict, so they all show the final counts. Store a copy
each time."""

CARDS = ["running-counts", "shared-state"]


def running_counts(entries):
    passed, found = {}, []
    for index, (value, label, _) in enumerate(entries):
        if index and value != entries[index - 1][0]:
            found.append((value, passed))
        passed[label] = passed.get(label, 0) + 1
    return found
