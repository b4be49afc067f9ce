"""You return the label together with its count. A leaf is the label alone."""

CARDS = ["majority-leaf"]


def majority_label(labels):
    label = max(sorted(set(labels)), key=labels.count)
    return label, labels.count(label)
