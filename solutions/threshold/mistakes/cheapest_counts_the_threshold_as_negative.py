"""When you add up the costs, a score that equals the threshold is negative. It is positive: the
rule is at least the threshold."""

CARDS = ["threshold-tradeoff"]


def cheapest_threshold(actual, scores, fp_cost, fn_cost):
    scored, costs = _pairs(actual, scores), {}
    for threshold in [*sorted(set(scores)), math.inf]:
        _, fp, fn = _outcomes([(label, score > threshold) for label, score in scored])
        costs[threshold] = fp * fp_cost + fn * fn_cost
    cheapest = min(costs, key=costs.get)
    return cheapest, costs[cheapest]
