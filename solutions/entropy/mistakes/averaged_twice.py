"""You weight the groups by their shares and then also divide by their number. The weighted sum is
already the mean."""

CARDS = ["information-gain"]


def information_gain(groups):
    together = [label for group in groups for label in group]
    if not together:
        return 0.0
    after = sum(len(group) * entropy(group) for group in groups) / len(together) / len(groups)
    return entropy(together) - after
