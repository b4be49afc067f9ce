"""Your curve has no point for the lowest score. Every different score is a threshold, even where
everything is positive."""

CARDS = ["threshold-tradeoff"]


def precision_recall_curve(actual, scores):
    scored, curve = _pairs(actual, scores), []
    for threshold in sorted(set(scores))[1:]:
        tp, fp, fn = _outcomes_at(scored, threshold)
        curve.append((threshold, _ratio(tp, tp + fp), _ratio(tp, tp + fn)))
    return curve
