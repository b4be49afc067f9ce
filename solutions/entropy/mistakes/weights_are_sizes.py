"""You weight each group's entropy by its size. Divide by the number of all the labels too, so that
the weights add up to 1."""

CARDS = ["information-gain"]


def information_gain(groups):
    together = [label for group in groups for label in group]
    if not together:
        return 0.0
    after = sum(len(group) * entropy(group) for group in groups)
    return entropy(together) - after
