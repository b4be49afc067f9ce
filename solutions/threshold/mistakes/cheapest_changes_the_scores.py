"""You change the caller's list of scores, by sorting it or adding a threshold to it. Build the
thresholds in a new list."""

CARDS = ["changing-arguments"]


def cheapest_threshold(actual, scores, fp_cost, fn_cost):
    scored, costs = _pairs(actual, scores), {}
    scores.append(math.inf)
    for threshold in scores:
        _, fp, fn = _outcomes_at(scored, threshold)
        costs[threshold] = fp * fp_cost + fn * fn_cost
    cheapest = min(costs, key=costs.get)
    return cheapest, costs[cheapest]
