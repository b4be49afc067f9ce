"""Your gain is negative, so the subtraction is the wrong way round. A good question leaves less
entropy than it started with."""

CARDS = ["information-gain"]


def information_gain(groups):
    together = [label for group in groups for label in group]
    if not together:
        return 0.0
    after = sum(len(group) * entropy(group) for group in groups) / len(together)
    return after - entropy(together)
