"""Only false positives cost you anything. Add `fn_cost` for each 1 that is predicted as 0."""

CARDS = ["error-costs", "false-negative"]


def cheapest_threshold(actual, scores, fp_cost, fn_cost):
    scored, costs = _pairs(actual, scores), {}
    for threshold in [*sorted(set(scores)), math.inf]:
        _, fp, _ = _outcomes_at(scored, threshold)
        costs[threshold] = fp * fp_cost
    cheapest = min(costs, key=costs.get)
    return cheapest, costs[cheapest]
