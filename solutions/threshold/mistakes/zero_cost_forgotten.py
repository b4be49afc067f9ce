"""A cost of 0 is replaced by a later, higher one. 0 counts as false in an `if`, so test for no best
cost with `is None`."""

CARDS = ["error-costs"]


def cheapest_threshold(actual, scores, fp_cost, fn_cost):
    scored, costs = _pairs(actual, scores), {}
    for threshold in [*sorted(set(scores)), math.inf]:
        _, fp, fn = _outcomes_at(scored, threshold)
        costs[threshold] = fp * fp_cost + fn * fn_cost
    cheapest = None
    for threshold, cost in costs.items():
        if not costs.get(cheapest) or cost < costs[cheapest]:
            cheapest = threshold
    return cheapest, costs[cheapest]
