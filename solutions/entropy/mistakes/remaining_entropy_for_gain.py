"""You return the entropy that is left after the question. The gain is how much was removed, so
compare it with the entropy before."""

CARDS = ["information-gain", "id3"]


def information_gain(groups):
    together = [label for group in groups for label in group]
    if not together:
        return 0.0
    return sum(len(group) * entropy(group) for group in groups) / len(together)
