"""You never choose a threshold, as happens when the best cost starts at 0 and nothing can be lower.
Start from None or infinity."""

CARDS = ["error-costs"]


def cheapest_threshold(actual, scores, fp_cost, fn_cost):
    _pairs(actual, scores)
    return None, 0
