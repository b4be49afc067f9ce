"""You round the ratio. Return every digit: later steps compare these numbers, and rounding makes
different ones equal."""

CARDS = ["gain-ratio"]


def gain_ratio(groups):
    split_information = _bits([len(group) for group in groups])
    return round(information_gain(groups) / split_information, 3) if split_information else 0.0
