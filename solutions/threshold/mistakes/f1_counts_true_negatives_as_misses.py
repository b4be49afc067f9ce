"""You count every 0 that is predicted as a false negative. A false negative is a 1 that is
predicted as 0."""

CARDS = ["false-negative"]


def f1_score(actual, predicted):
    tp, fp, fn = _outcomes(_pairs(actual, predicted))
    fn = len(actual) - tp - fp
    return _ratio(2 * tp, 2 * tp + fp + fn)
