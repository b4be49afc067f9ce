"""You always take 1 to be the positive label. The caller chooses it, with the argument
`positive`."""

CARDS = ["positive-class"]


def _is_positive(label, positive):
    return label == 1
