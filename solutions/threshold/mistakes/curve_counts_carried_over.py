"""The counts at one threshold still count at the next. Start them again from 0 for each
threshold."""

CARDS = ["threshold-tradeoff", "shared-state"]


def precision_recall_curve(actual, scores):
    scored, curve = _pairs(actual, scores), []
    tp = fp = fn = 0
    for threshold in sorted(set(scores)):
        counts = _outcomes_at(scored, threshold)
        tp, fp, fn = tp + counts[0], fp + counts[1], fn + counts[2]
        curve.append((threshold, _ratio(tp, tp + fp), _ratio(tp, tp + fn)))
    return curve
