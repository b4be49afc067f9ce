"""Your curve has a point above every score. Here the thresholds are only the scores themselves."""

CARDS = ["threshold-tradeoff"]


def precision_recall_curve(actual, scores):
    scored, curve = _pairs(actual, scores), []
    for threshold in [*sorted(set(scores)), math.inf]:
        tp, fp, fn = _outcomes_at(scored, threshold)
        curve.append((threshold, _ratio(tp, tp + fp), _ratio(tp, tp + fn)))
    return curve
