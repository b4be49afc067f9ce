"""You take the entropy before the question to be 1. That holds only for an even mix of two: compute
it from all the labels together."""

CARDS = ["information-gain"]


def information_gain(groups):
    together = [label for group in groups for label in group]
    if not together:
        return 0.0
    after = sum(len(group) * entropy(group) for group in groups) / len(together)
    return 1 - after
