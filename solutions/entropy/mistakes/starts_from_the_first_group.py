"""You take the entropy before the question from the first group. It is the entropy of all the
groups' labels together."""

CARDS = ["information-gain"]


def information_gain(groups):
    together = [label for group in groups for label in group]
    if not together:
        return 0.0
    after = sum(len(group) * entropy(group) for group in groups) / len(together)
    return entropy(groups[0]) - after
