def gini(labels):
    shares = {label: labels.count(label) / len(labels) for label in dict.fromkeys(labels)}
    return float(sum(p * (1 - p) for p in shares.values()))


def weighted_gini(groups):
    if not any(groups):
        return 0.0
    return sum(map(gini, groups)) / len(groups)
