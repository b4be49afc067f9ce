"""Your curve goes through one list and indexes the other, whatever its length. Check first that the
two lists have the same length, and raise ValueError if not."""

CARDS = ["input-checks"]


def precision_recall_curve(actual, scores):
    scored, curve = actual, []
    for threshold in sorted(set(scores)):
        tp, fp, fn = _outcomes([(y, scores[i] >= threshold) for i, y in enumerate(scored)])
        curve.append((threshold, _ratio(tp, tp + fp), _ratio(tp, tp + fn)))
    return curve
