"""Your points hold only precision and recall. Each is (threshold, precision, recall)."""

CARDS = ["threshold-tradeoff"]


def precision_recall_curve(actual, scores):
    scored, curve = _pairs(actual, scores), []
    for threshold in sorted(set(scores)):
        tp, fp, fn = _outcomes_at(scored, threshold)
        curve.append((_ratio(tp, tp + fp), _ratio(tp, tp + fn)))
    return curve
