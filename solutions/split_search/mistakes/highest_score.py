"""You choose the question with the highest score. Impurity is something to get rid of, so lower is
better."""

CARDS = ["best-split", "gini-impurity"]


def _lowest(splits):
    return max(splits, key=lambda split: split[2], default=None)
