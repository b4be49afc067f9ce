"""Your extra threshold is about 1, but scores may be any numbers. Use infinity, or a number above
the highest score."""

CARDS = ["error-costs"]


def cheapest_threshold(actual, scores, fp_cost, fn_cost):
    scored, costs = _pairs(actual, scores), {}
    for threshold in [*sorted(set(scores)), 1.01]:
        _, fp, fn = _outcomes_at(scored, threshold)
        costs[threshold] = fp * fp_cost + fn * fn_cost
    cheapest = min(costs, key=costs.get)
    return cheapest, costs[cheapest]
