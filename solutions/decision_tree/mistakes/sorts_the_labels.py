"""You sort the caller's list of labels, which parts them from their rows. sorted() gives you a
copy."""

CARDS = ["changing-arguments"]


def majority_label(labels):
    labels.sort()
    return max(labels, key=labels.count)
