"""You add the groups' entropies as they are. Multiply each by its group's share of the labels,
which makes the sum a mean."""

CARDS = ["information-gain"]


def information_gain(groups):
    together = [label for group in groups for label in group]
    if not together:
        return 0.0
    after = sum(entropy(group) for group in groups)
    return entropy(together) - after
