"""Your precision divides by the number of all the examples. Divide by the number that are predicted
positive."""

CARDS = ["precision"]


def precision_recall_curve(actual, scores):
    scored, curve = _pairs(actual, scores), []
    for threshold in sorted(set(scores)):
        tp, _, fn = _outcomes_at(scored, threshold)
        curve.append((threshold, _ratio(tp, len(actual)), _ratio(tp, tp + fn)))
    return curve
