"""Accuracy, F1, and the choice of a threshold."""

import math


def _pairs(actual, others):
    """Raises ValueError if the lists differ in length."""
    return list(zip(actual, others, strict=True))


def _ratio(part, whole):
    return part / whole if whole else 0.0


def _outcomes(pairs):
    """The numbers of true positives, false positives and false negatives."""
    return pairs.count((1, 1)), pairs.count((0, 1)), pairs.count((1, 0))


def _outcomes_at(scored, threshold):
    return _outcomes([(label, score >= threshold) for label, score in scored])


def accuracy(actual, predicted):
    return _ratio(sum(label == guess for label, guess in _pairs(actual, predicted)), len(actual))


def f1_score(actual, predicted):
    tp, fp, fn = _outcomes(_pairs(actual, predicted))
    return _ratio(2 * tp, 2 * tp + fp + fn)


def precision_recall_curve(actual, scores):
    scored, curve = _pairs(actual, scores), []
    for threshold in sorted(set(scores)):
        tp, fp, fn = _outcomes_at(scored, threshold)
        curve.append((threshold, _ratio(tp, tp + fp), _ratio(tp, tp + fn)))
    return curve


def cheapest_threshold(actual, scores, fp_cost, fn_cost):
    scored, costs = _pairs(actual, scores), {}
    for threshold in [*sorted(set(scores)), math.inf]:
        _, fp, fn = _outcomes_at(scored, threshold)
        costs[threshold] = fp * fp_cost + fn * fn_cost
    cheapest = min(costs, key=costs.get)
    return cheapest, costs[cheapest]
