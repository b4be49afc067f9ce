"""You add the groups' entropy to the entropy before the question. The gain is what the question
removes, so subtract it."""

CARDS = ["information-gain"]


def information_gain(groups):
    together = [label for group in groups for label in group]
    if not together:
        return 0.0
    after = sum(len(group) * entropy(group) for group in groups) / len(together)
    return entropy(together) + after
