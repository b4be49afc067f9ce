"""Your gini sorts the caller's list, so its labels no longer line up with the caller's rows.
list.sort changes a list, while sorted makes a new one."""

CARDS = ["changing-arguments"]


def _counts(labels):
    labels.sort()
    return map(labels.count, set(labels))
