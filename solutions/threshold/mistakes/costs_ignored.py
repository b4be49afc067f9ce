"""You count the errors as if they all cost 1. Multiply each kind by its own cost."""

CARDS = ["error-costs"]


def cheapest_threshold(actual, scores, fp_cost, fn_cost):
    scored, costs = _pairs(actual, scores), {}
    for threshold in [*sorted(set(scores)), math.inf]:
        _, fp, fn = _outcomes_at(scored, threshold)
        costs[threshold] = fp + fn
    cheapest = min(costs, key=costs.get)
    return cheapest, costs[cheapest]
