"""You compare a leaf's tied labels as text, where '10' comes before '9'. Compare the labels
themselves."""

CARDS = ["majority-leaf"]


def _majority(labels):
    return max(sorted(set(labels), key=str), key=labels.count)
