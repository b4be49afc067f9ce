"""You charge `fp_cost` for both kinds of error. A false negative costs `fn_cost`."""

CARDS = ["error-costs"]


def cheapest_threshold(actual, scores, fp_cost, fn_cost):
    scored, costs = _pairs(actual, scores), {}
    for threshold in [*sorted(set(scores)), math.inf]:
        _, fp, fn = _outcomes_at(scored, threshold)
        costs[threshold] = (fp + fn) * fp_cost
    cheapest = min(costs, key=costs.get)
    return cheapest, costs[cheapest]
