"""You give None for a ratio whose denominator is zero. The stub asks for a number there too."""

CARDS = ["zero-denominator"]


def _ratio(part, whole):
    return part / whole if whole else None
