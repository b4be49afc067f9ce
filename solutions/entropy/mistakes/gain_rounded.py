"""You round the gain. Return every digit: later steps compare these numbers, and rounding makes
different ones equal."""

CARDS = ["information-gain"]


def information_gain(groups):
    together = [label for group in groups for label in group]
    if not together:
        return 0.0
    after = sum(len(group) * entropy(group) for group in groups) / len(together)
    return round(entropy(together) - after, 3)
