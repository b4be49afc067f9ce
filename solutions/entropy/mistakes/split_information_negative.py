"""Your ratio is negative. The split information is an entropy, so its sum of p * log2(p) needs the
minus sign too."""

CARDS = ["gain-ratio"]


def gain_ratio(groups):
    split_information = -_bits([len(group) for group in groups])
    return information_gain(groups) / split_information if split_information else 0.0
