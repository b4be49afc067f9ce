"""Your split information adds up -log2(p) for each group. Multiply each by p, the group's share, as
in the entropy formula."""

CARDS = ["gain-ratio"]


def gain_ratio(groups):
    total = sum(map(len, groups))
    split_information = sum(math.log2(total / len(group)) for group in groups if group)
    return information_gain(groups) / split_information if split_information else 0.0
