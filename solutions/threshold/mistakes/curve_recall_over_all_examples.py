"""Your recall divides by the number of all the examples. Divide by the number that are truly
positive."""

CARDS = ["recall"]


def precision_recall_curve(actual, scores):
    scored, curve = _pairs(actual, scores), []
    for threshold in sorted(set(scores)):
        tp, fp, _ = _outcomes_at(scored, threshold)
        curve.append((threshold, _ratio(tp, tp + fp), _ratio(tp, len(actual))))
    return curve
