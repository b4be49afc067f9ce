"""You give counts between two equal values, where no threshold could cut. Give them only when the
value changes."""

CARDS = ["running-counts", "split-threshold"]


def running_counts(entries):
    passed, found = Counter(), []
    for (_, label, _), (next_value, _, _) in pairwise(entries):
        passed[label] += 1
        found.append((next_value, dict(passed)))
    return found
