"""You take a plain mean over the groups that hold labels. Weight each by its share of the labels,
so that a large group counts for more."""

CARDS = ["information-gain"]


def information_gain(groups):
    together = [label for group in groups for label in group]
    if not together:
        return 0.0
    after = sum(map(entropy, groups)) / sum(map(bool, groups))
    return entropy(together) - after
