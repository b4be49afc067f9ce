import numpy as np


def make_lists(rows, labels):
    x, y = np.array(rows), np.array(labels)
    orders = np.argsort(x, axis=0, kind="stable").T
    return [list(zip(x[order, a], y[order], order, strict=True)) for a, order in enumerate(orders)]


def sweep(entries):
    values, labels = (np.array([entry[part] for entry in entries]) for part in (0, 1))
    classes = np.unique(labels)
    passed = np.cumsum(labels[:, None] == classes, axis=0)
    changes = np.flatnonzero(np.diff(values))
    return values[changes + 1], classes, passed[changes], passed[-1:]


def running_counts(entries):
    values, classes, below, _ = sweep(entries)
    return [(v, dict(zip(classes, below[i], strict=True))) for i, v in enumerate(values)]


def best_threshold(entries):
    values, _, below, totals = sweep(entries)
    if not len(values):
        return None
    purity = sum((side**2).sum(axis=1) / side.sum(axis=1) for side in (below, totals - below))
    return np.array([values[purity.argmax()], 1 - purity.max() / len(entries)])


def split_lists(lists, attribute, threshold):
    chosen = [number for value, _, number in lists[attribute] if value < threshold]
    tables = [np.array(entries, dtype=object) for entries in lists]
    return tuple(
        [table[np.isin(table[:, 2].astype(int), chosen, invert=invert)] for table in tables]
        for invert in (False, True)
    )
