"""You seem to compare labels with `is`, which asks whether two values are the very same object.
That can fail for equal values, such as 1000 and 1000, or True and 1."""

CARDS = ["positive-class"]


def _is_positive(label, positive):
    return label is positive
