"""Precision and recall have changed places. Precision divides by the predicted positives, and
recall by the true ones."""

CARDS = ["precision", "recall"]


def precision_recall_curve(actual, scores):
    scored, curve = _pairs(actual, scores), []
    for threshold in sorted(set(scores)):
        tp, fn, fp = _outcomes_at(scored, threshold)
        curve.append((threshold, _ratio(tp, tp + fp), _ratio(tp, tp + fn)))
    return curve
