"""Your gain divides by the number of labels even when every group is empty. Deal with that case
before you divide."""

CARDS = ["information-gain", "input-checks"]


def information_gain(groups):
    together = [label for group in groups for label in group]
    after = sum(len(group) * entropy(group) for group in groups) / len(together)
    return entropy(together) - after
