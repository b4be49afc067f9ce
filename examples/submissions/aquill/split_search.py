from gini import weighted_gini


def best_split(rows, labels):
    candidates = []
    for feature, column in enumerate(zip(*rows)):
        values = sorted(set(column))
        for low, high in zip(values, values[1:]):
            middle = (low + high) / 2
            sides = [[], []]
            for value, label in zip(column, labels):
                sides[value < middle].append(label)
            candidates.append((feature, middle, weighted_gini(sides)))
    return min(candidates, key=lambda candidate: candidate[2], default=None)
