"""Your split information uses the natural logarithm, while the gain is in bits. Both need base
2."""

CARDS = ["gain-ratio"]


def gain_ratio(groups):
    split_information = _bits([len(group) for group in groups]) * math.log(2)
    return information_gain(groups) / split_information if split_information else 0.0
