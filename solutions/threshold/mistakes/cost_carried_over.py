"""The cost of one threshold still counts at the next. Start again from 0 for each threshold."""

CARDS = ["error-costs", "shared-state"]


def cheapest_threshold(actual, scores, fp_cost, fn_cost):
    scored, costs = _pairs(actual, scores), {}
    for threshold in [*sorted(set(scores)), math.inf]:
        _, fp, fn = _outcomes_at(scored, threshold)
        costs[threshold] = fp * fp_cost + fn * fn_cost + max(costs.values(), default=0)
    cheapest = min(costs, key=costs.get)
    return cheapest, costs[cheapest]
