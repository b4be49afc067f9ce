"""When all the labels are in one group, the split information is 0 and you divide by it. The stub
says what the ratio is then."""

CARDS = ["gain-ratio", "input-checks"]


def gain_ratio(groups):
    split_information = _bits([len(group) for group in groups])
    return information_gain(groups) / split_information
