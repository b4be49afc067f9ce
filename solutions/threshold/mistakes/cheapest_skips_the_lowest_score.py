"""You never try the lowest score as a threshold. Predicting that everything is positive can be
cheapest."""

CARDS = ["error-costs"]


def cheapest_threshold(actual, scores, fp_cost, fn_cost):
    scored, costs = _pairs(actual, scores), {}
    for threshold in [*sorted(set(scores))[1:], math.inf]:
        _, fp, fn = _outcomes_at(scored, threshold)
        costs[threshold] = fp * fp_cost + fn * fn_cost
    cheapest = min(costs, key=costs.get)
    return cheapest, costs[cheapest]
