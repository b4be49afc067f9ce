"""You predict 1 for the scores up to the threshold. A score that is at least the threshold is
positive."""

CARDS = ["threshold-tradeoff"]


def precision_recall_curve(actual, scores):
    scored, curve = _pairs(actual, scores), []
    for threshold in sorted(set(scores)):
        tp, fp, fn = _outcomes([(label, score <= threshold) for label, score in scored])
        curve.append((threshold, _ratio(tp, tp + fp), _ratio(tp, tp + fn)))
    return curve
