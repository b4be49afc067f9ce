"""You subtract the weighted entropy of the last group alone. Keep a running total over all the
groups."""

CARDS = ["information-gain"]


def information_gain(groups):
    together = [label for group in groups for label in group]
    if not together:
        return 0.0
    after = sum(len(group) * entropy(group) for group in groups[-1:]) / len(together)
    return entropy(together) - after
