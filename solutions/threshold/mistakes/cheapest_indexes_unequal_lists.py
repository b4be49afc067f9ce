"""Your cheapest_threshold goes through one list and indexes the other, whatever its length. Check
first that the two lists have the same length, and raise ValueError if not."""

CARDS = ["input-checks"]


def cheapest_threshold(actual, scores, fp_cost, fn_cost):
    scored, costs = [(label, scores[index]) for index, label in enumerate(actual)], {}
    for threshold in [*sorted(set(scores)), math.inf]:
        _, fp, fn = _outcomes_at(scored, threshold)
        costs[threshold] = fp * fp_cost + fn * fn_cost
    cheapest = min(costs, key=costs.get)
    return cheapest, costs[cheapest]
