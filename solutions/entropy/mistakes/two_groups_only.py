"""Your gain uses only the first two groups. A question may have any number of answers, so loop over
them all."""

CARDS = ["information-gain"]


def information_gain(groups):
    groups = groups[:2]
    together = [label for group in groups for label in group]
    if not together:
        return 0.0
    after = sum(len(group) * entropy(group) for group in groups) / len(together)
    return entropy(together) - after
