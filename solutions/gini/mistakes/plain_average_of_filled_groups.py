"""You leave out the empty groups, which is right, but then give the others equal weight. Each
should count in proportion to its size."""

CARDS = ["gini-split"]


def weighted_gini(groups):
    impurities = [gini(group) for group in groups if group]
    return sum(impurities) / len(impurities) if impurities else 0.0
