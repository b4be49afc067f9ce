"""You round precision and recall. Return every digit: later steps compare these numbers, and
rounding makes different ones equal."""

CARDS = ["threshold-tradeoff"]


def precision_recall_curve(actual, scores):
    scored, curve = _pairs(actual, scores), []
    for threshold in sorted(set(scores)):
        tp, fp, fn = _outcomes_at(scored, threshold)
        curve.append((threshold, round(_ratio(tp, tp + fp), 3), round(_ratio(tp, tp + fn), 3)))
    return curve
