"""You take the logarithm of an empty group's share, and log2(0) does not exist. Skip the empty
groups."""

CARDS = ["gain-ratio"]


def gain_ratio(groups):
    total = sum(map(len, groups))
    shares = [len(group) / total for group in groups] if total else []
    split_information = -sum(p * math.log2(p) for p in shares)
    return information_gain(groups) / split_information if split_information else 0.0
