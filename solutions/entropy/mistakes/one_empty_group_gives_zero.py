"""One empty group makes your gain 0. An empty group merely weighs nothing, and the others still
count."""

CARDS = ["information-gain"]


def information_gain(groups):
    together = [label for group in groups for label in group]
    if not together or not all(groups):
        return 0.0
    after = sum(len(group) * entropy(group) for group in groups) / len(together)
    return entropy(together) - after
