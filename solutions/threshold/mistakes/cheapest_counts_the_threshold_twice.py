"""You charge a 1 whose score equals the threshold as a miss. That score is predicted positive, so
only a score below the threshold can be a false negative."""

CARDS = ["error-costs", "threshold-tradeoff"]


def cheapest_threshold(actual, scores, fp_cost, fn_cost):
    scored, costs = _pairs(actual, scores), {}
    for threshold in [*sorted(set(scores)), math.inf]:
        _, fp, _ = _outcomes_at(scored, threshold)
        fn = sum(label for label, score in scored if score <= threshold)
        costs[threshold] = fp * fp_cost + fn * fn_cost
    cheapest = min(costs, key=costs.get)
    return cheapest, costs[cheapest]
