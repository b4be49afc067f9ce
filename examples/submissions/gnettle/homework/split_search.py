from gini import weighted_gini


def best_split(rows, labels):
    # Try every question.
    found = list()
    columns = zip(*rows)
    for j, xs in enumerate(columns):
        distinct = sorted(set(xs))
        for a, b in zip(distinct, distinct[1:]):
            halves = [[], []]
            cut = (b + a) / 2
            for x, y in zip(xs, labels):
                halves[cut > x].append(y)
            impurity = weighted_gini(halves)
            found.append((j, cut, impurity))
    answer = min(found, key=lambda entry: entry[2], default=None)
    return answer
