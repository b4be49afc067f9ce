"""Your f1_score goes through one list and indexes the other, whatever its length. Check first that
the two lists have the same length, and raise ValueError if not."""

CARDS = ["input-checks"]


def f1_score(actual, predicted):
    tp, fp, fn = _outcomes([(label, predicted[index]) for index, label in enumerate(actual)])
    return _ratio(2 * tp, 2 * tp + fp + fn)
