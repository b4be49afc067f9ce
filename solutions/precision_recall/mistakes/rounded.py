"""You round precision and recall. Return them in full, and round only when you print."""

CARDS = ["precision", "recall"]


def _ratio(part, whole):
    return round(part / whole, 2) if whole else 0.0
