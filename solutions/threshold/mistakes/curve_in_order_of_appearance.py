"""Your thresholds come in the order of the scores. Sort them from the lowest to the highest."""

CARDS = ["threshold-tradeoff"]


def precision_recall_curve(actual, scores):
    scored, curve = _pairs(actual, scores), []
    for threshold in dict.fromkeys(scores):
        tp, fp, fn = _outcomes_at(scored, threshold)
        curve.append((threshold, _ratio(tp, tp + fp), _ratio(tp, tp + fn)))
    return curve
