"""You charge each kind of error the other's cost. A false positive is a 0 that is predicted as
1."""

CARDS = ["error-costs", "false-positive", "false-negative"]


def cheapest_threshold(actual, scores, fp_cost, fn_cost):
    scored, costs = _pairs(actual, scores), {}
    for threshold in [*sorted(set(scores)), math.inf]:
        _, fp, fn = _outcomes_at(scored, threshold)
        costs[threshold] = fp * fn_cost + fn * fp_cost
    cheapest = min(costs, key=costs.get)
    return cheapest, costs[cheapest]
