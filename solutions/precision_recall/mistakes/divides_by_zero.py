"""You divide by zero when nothing is predicted positive, or nothing really is. Check each
denominator before you divide by it."""

CARDS = ["zero-denominator"]


def _ratio(part, whole):
    return part / whole
