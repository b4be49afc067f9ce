"""You divide by the number of groups. A group's weight is its size divided by the number of all the
labels."""

CARDS = ["information-gain"]


def information_gain(groups):
    together = [label for group in groups for label in group]
    if not together:
        return 0.0
    after = sum(len(group) * entropy(group) for group in groups) / len(groups)
    return entropy(together) - after
