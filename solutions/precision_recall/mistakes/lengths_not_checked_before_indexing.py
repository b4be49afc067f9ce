"""With lists of different lengths you run off the end of one, or leave examples out. Compare the
lengths before you start."""

CARDS = ["input-checks"]


def _pairs(actual, predicted):
    return [(truth, predicted[index]) for index, truth in enumerate(actual)]
