"""You never find a stump, as happens when the best error starts at 0 and nothing can be lower.
Start from None or infinity."""

CARDS = ["regression-stump"]


def fit_stump(rows, targets):
    return None
