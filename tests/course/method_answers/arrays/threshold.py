import numpy as np


class UnequalLengths(ValueError):
    pass


def arrays(actual, others):
    if len(actual) != len(others):
        raise UnequalLengths
    return np.array(actual, dtype=bool), np.array(others, dtype=float)


def accuracy(actual, predicted):
    return np.equal(*arrays(actual, predicted)).sum() / (len(actual) or 1)


def f1_score(actual, predicted):
    truth, guess = arrays(actual, predicted)
    return 2 * (truth @ guess) / (truth.sum() + guess.sum() or 1)


def precision_recall_curve(actual, scores):
    truth, scores = arrays(actual, scores)
    flagged = scores >= np.unique(scores)[:, None]
    hits = (flagged & truth).sum(axis=1)
    return np.column_stack([np.unique(scores), hits / flagged.sum(1), hits / (truth.sum() or 1)])


def cheapest_threshold(actual, scores, fp_cost, fn_cost):
    truth, scores = arrays(actual, scores)
    thresholds = np.append(np.nextafter(scores, -np.inf), np.inf)
    flagged = scores >= thresholds[:, None]
    costs = fp_cost * (flagged & ~truth).sum(axis=1) + fn_cost * (~flagged & truth).sum(axis=1)
    return thresholds[costs.argmin()], costs.min()
