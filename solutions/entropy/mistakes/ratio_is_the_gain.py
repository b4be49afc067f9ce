"""You return the gain itself. Divide it by the split information, so that a question with many
answers pays for them."""

CARDS = ["gain-ratio"]


def gain_ratio(groups):
    return information_gain(groups)
