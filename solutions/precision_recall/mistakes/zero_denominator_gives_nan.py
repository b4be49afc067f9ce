"""You give nan for a ratio whose denominator is zero. NumPy's numbers do that instead of raising an
error, so treat zero as a case of its own."""

CARDS = ["zero-denominator"]


def _ratio(part, whole):
    return part / whole if whole else float("nan")
