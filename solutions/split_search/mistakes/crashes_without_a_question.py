"""When no question divides the rows, you take the min of nothing, which raises an error. The stub
says what to return then."""

CARDS = ["best-split", "input-checks"]


def _lowest(splits):
    return min(splits, key=lambda split: split[2])
