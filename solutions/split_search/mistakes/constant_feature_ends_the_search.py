"""You give up at the first feature whose values are all the same, though a later one may divide the
rows. Look at the difference between break and continue."""

CARDS = ["best-split"]


def _features(rows):
    varies = [len(set(values)) > 1 for values in zip(*rows, strict=True)]
    return range([*varies, False].index(False))
