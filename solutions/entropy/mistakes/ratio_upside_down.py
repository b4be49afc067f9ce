"""You divide the split information by the gain. The gain goes on top, and the split information is
the price that it is divided by."""

CARDS = ["gain-ratio"]


def gain_ratio(groups):
    gain = information_gain(groups)
    return _bits([len(group) for group in groups]) / gain if gain else 0.0
