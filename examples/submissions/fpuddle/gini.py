def gini(labels):
    total = 0
    for label in set(labels):
        total += (labels.count(label) / len(labels)) ** 2
    print(1 - total)


def weighted_gini(groups):
    raise NotImplementedError
