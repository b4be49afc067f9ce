"""You compute the entropy before the question on the list of groups, so each group counts as one
label. Join their labels into one list first."""

CARDS = ["information-gain"]


def information_gain(groups):
    together = [label for group in groups for label in group]
    if not together:
        return 0.0
    after = sum(len(group) * entropy(group) for group in groups) / len(together)
    return entropy([tuple(group) for group in groups]) - after
