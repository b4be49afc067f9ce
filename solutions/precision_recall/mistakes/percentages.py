"""You give percentages. Precision and recall are shares, between 0 and 1."""

CARDS = ["precision", "recall"]


def _ratio(part, whole):
    return 100 * part / whole if whole else 0.0
