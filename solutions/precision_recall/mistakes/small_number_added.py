"""You add a tiny number to each denominator. That avoids dividing by zero, but makes every other
answer slightly wrong. Treat zero as a case of its own."""

CARDS = ["zero-denominator"]


def _ratio(part, whole):
    return part / (whole + 1e-7)
