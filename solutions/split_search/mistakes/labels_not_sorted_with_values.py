"""You sort a feature's values but leave the labels in their old order, so they no longer belong
together."""

CARDS = ["best-split"]


def _sides(values, labels, threshold):
    cut = sum(value < threshold for value in values)
    return labels[:cut], labels[cut:]
