"""You take every label but 0, False and "" to be positive, as `if label:` does. Only one label is
positive, and it may even be 0."""

CARDS = ["positive-class"]


def _is_positive(label, positive):
    return bool(label)
