"""You sort the caller's list of scores, which changes it. sorted() gives you a new list."""

CARDS = ["changing-arguments"]


def precision_recall_curve(actual, scores):
    scored, curve = _pairs(actual, scores), []
    scores.sort()
    for threshold in sorted(set(scores)):
        tp, fp, fn = _outcomes_at(scored, threshold)
        curve.append((threshold, _ratio(tp, tp + fp), _ratio(tp, tp + fn)))
    return curve
