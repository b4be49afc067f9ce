"""Your cheapest_threshold accepts lists of different lengths, and zip quietly drops the extra
items. Check first that the two lists have the same length, and raise ValueError if not."""

CARDS = ["input-checks"]


def cheapest_threshold(actual, scores, fp_cost, fn_cost):
    scored, costs = list(zip(actual, scores, strict=False)), {}
    for threshold in [*sorted(set(scores)), math.inf]:
        _, fp, fn = _outcomes_at(scored, threshold)
        costs[threshold] = fp * fp_cost + fn * fn_cost
    cheapest = min(costs, key=costs.get)
    return cheapest, costs[cheapest]
