"""When `positive` is 0, False or "", you use 1 instead. Those are labels like any other, and `or`
or `if not` mistakes them for a missing value."""

CARDS = ["positive-class"]


def _is_positive(label, positive):
    return label == (positive or 1)
