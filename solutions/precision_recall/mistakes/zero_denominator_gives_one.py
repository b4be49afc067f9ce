"""You give 1.0 for a ratio whose denominator is zero, so a classifier that never says yes gets
perfect precision. See what the stub asks for."""

CARDS = ["zero-denominator"]


def _ratio(part, whole):
    return part / whole if whole else 1.0
