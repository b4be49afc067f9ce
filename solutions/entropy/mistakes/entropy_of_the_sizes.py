"""You pass the groups' sizes to entropy, which treats each size as a label and counts how often it
occurs. Here each size over the total is already a share p."""

CARDS = ["gain-ratio"]


def gain_ratio(groups):
    split_information = entropy([len(group) for group in groups if group])
    return information_gain(groups) / split_information if split_information else 0.0
