"""When no question divides the rows, you return the starting values of your search in a tuple. The
stub asks for a plain None."""

CARDS = ["best-split"]


def best_split(rows, labels):
    return _lowest(_splits(rows, labels)) or (None, None, float("inf"))
