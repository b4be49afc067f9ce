"""With no truly positive examples, your recall divides by 0. A ratio whose denominator is zero is
0.0 here."""

CARDS = ["zero-denominator"]


def precision_recall_curve(actual, scores):
    scored, curve = _pairs(actual, scores), []
    for threshold in sorted(set(scores)):
        tp, fp, fn = _outcomes_at(scored, threshold)
        curve.append((threshold, _ratio(tp, tp + fp), tp / (tp + fn)))
    return curve
