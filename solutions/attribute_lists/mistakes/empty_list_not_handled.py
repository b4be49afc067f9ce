"""You read the first entry of an empty list. With no entries, return an empty list."""

CARDS = ["input-checks"]


def running_counts(entries):
    passed, found, previous = Counter(), [], entries[0][0]
    for value, label, _ in entries:
        if value != previous:
            found.append((value, dict(passed)))
        passed[label] += 1
        previous = value
    return found
