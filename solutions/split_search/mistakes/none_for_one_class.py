"""You return None when all the labels are the same. Whether to stop there is for the tree to
decide: here, rows that can be divided always have a best split."""

CARDS = ["best-split"]


def best_split(rows, labels):
    return _lowest(_splits(rows, labels)) if len(set(labels)) > 1 else None
