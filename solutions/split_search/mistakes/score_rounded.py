"""You round the score. Two questions can differ by very little, so compare and return scores in
full."""

CARDS = ["best-split"]


def _lowest(splits):
    rounded = [(feature, threshold, round(score, 3)) for feature, threshold, score in splits]
    return min(rounded, key=lambda split: split[2], default=None)
