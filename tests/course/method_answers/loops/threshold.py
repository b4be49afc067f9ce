"""Takes the highest of the cheapest thresholds, and a finite one for "no positives"."""


def tally(actual, scores, threshold):
    if len(actual) != len(scores):
        raise ValueError("different lengths")
    counts = {"tp": 0, "fp": 0, "fn": 0, "tn": 0}
    for i in range(len(actual)):
        if scores[i] >= threshold:
            counts["tp" if actual[i] == 1 else "fp"] += 1
        else:
            counts["fn" if actual[i] == 1 else "tn"] += 1
    return counts


def both_ratios(counts):
    if counts["tp"] == 0:
        return [0, 0]
    return [counts["tp"] / (counts["tp"] + counts[error]) for error in ("fp", "fn")]


def accuracy(actual, predicted):
    counts = tally(actual, predicted, 1)
    return (counts["tp"] + counts["tn"]) / max(len(actual), 1)


def f1_score(actual, predicted):
    precision, recall = both_ratios(tally(actual, predicted, 1))
    return 2 / (1 / precision + 1 / recall) if precision else 0


def precision_recall_curve(actual, scores):
    tally(actual, scores, 0)
    return sorted([score, *both_ratios(tally(actual, scores, score))] for score in set(scores))


def cheapest_threshold(actual, scores, fp_cost, fn_cost):
    best = None
    for threshold in [max(scores, default=0) + 1, *sorted(scores, reverse=True)]:
        counts = tally(actual, scores, threshold)
        cost = counts["fp"] * fp_cost + counts["fn"] * fn_cost
        if best is None or cost < best[1]:
            best = (threshold, cost)
    return best
