"""You end with the last threshold, whatever its cost. When a threshold beats the best so far, store
its cost too."""

CARDS = ["error-costs"]


def cheapest_threshold(actual, scores, fp_cost, fn_cost):
    scored, costs = _pairs(actual, scores), {}
    for threshold in [*sorted(set(scores)), math.inf]:
        _, fp, fn = _outcomes_at(scored, threshold)
        costs[threshold] = fp * fp_cost + fn * fn_cost
    cheapest = math.inf
    return cheapest, costs[cheapest]
