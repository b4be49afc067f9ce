"""You sort the scores but not the classes, so they no longer belong together. Sort only the
thresholds."""

CARDS = ["threshold-tradeoff"]


def precision_recall_curve(actual, scores):
    scored, curve = _pairs(actual, sorted(scores)), []
    for threshold in sorted(set(scores)):
        tp, fp, fn = _outcomes_at(scored, threshold)
        curve.append((threshold, _ratio(tp, tp + fp), _ratio(tp, tp + fn)))
    return curve
