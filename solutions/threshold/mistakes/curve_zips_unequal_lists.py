"""Your curve accepts lists of different lengths, and zip quietly drops the extra items. Check first
that the two lists have the same length, and raise ValueError if not."""

CARDS = ["input-checks"]


def precision_recall_curve(actual, scores):
    scored, curve = list(zip(actual, scores, strict=False)), []
    for threshold in sorted(set(scores)):
        tp, fp, fn = _outcomes_at(scored, threshold)
        curve.append((threshold, _ratio(tp, tp + fp), _ratio(tp, tp + fn)))
    return curve
