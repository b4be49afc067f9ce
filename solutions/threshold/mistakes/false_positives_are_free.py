"""Only false negatives cost you anything. Add `fp_cost` for each 0 that is predicted as 1."""

CARDS = ["error-costs", "false-positive"]


def cheapest_threshold(actual, scores, fp_cost, fn_cost):
    scored, costs = _pairs(actual, scores), {}
    for threshold in [*sorted(set(scores)), math.inf]:
        _, _, fn = _outcomes_at(scored, threshold)
        costs[threshold] = fn * fn_cost
    cheapest = min(costs, key=costs.get)
    return cheapest, costs[cheapest]
