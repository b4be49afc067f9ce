def gini(labels):
    n = len(labels)
    squares = [labels.count(kind) ** 2 for kind in set(labels)]
    return 1 - sum(squares) / (n * n) if n > 0 else 0.0


def weighted_gini(groups):
    top, bottom = 0.0, 0
    for part in groups:
        top += gini(part) * len(part)
        bottom += len(part)
    return top / max(bottom, 1)
