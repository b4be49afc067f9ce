"""You join the groups by extending the first one, which changes the caller's list. Start from a
new, empty list."""

CARDS = ["changing-arguments"]


def information_gain(groups):
    weighted = sum(len(group) * entropy(group) for group in groups)
    together = groups[0] if groups else []
    for group in groups[1:]:
        together += group
    return entropy(together) - weighted / len(together) if together else 0.0
