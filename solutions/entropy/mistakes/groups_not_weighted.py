"""You take a plain mean of the groups' entropies. A large group must count for more than a small
one: weight each by its share of the labels."""

CARDS = ["information-gain"]


def information_gain(groups):
    together = [label for group in groups for label in group]
    if not together:
        return 0.0
    after = sum(entropy(group) for group in groups) / len(groups)
    return entropy(together) - after
