"""You try only the scores as thresholds, so the top score is always positive and empty lists leave
nothing to choose from. Try a threshold above them all too."""

CARDS = ["error-costs", "threshold-tradeoff"]


def cheapest_threshold(actual, scores, fp_cost, fn_cost):
    scored, costs = _pairs(actual, scores), {}
    for threshold in sorted(set(scores)):
        _, fp, fn = _outcomes_at(scored, threshold)
        costs[threshold] = fp * fp_cost + fn * fn_cost
    cheapest = min(costs, key=costs.get)
    return cheapest, costs[cheapest]
