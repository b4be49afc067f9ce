from gini import weighted_gini


def best_split(rows, labels):
    best = None
    feature = 0
    while rows and feature < len(rows[0]):
        values = sorted({row[feature] for row in rows})
        if len(values) == 1:
            continue
        for threshold in values[1:]:
            left = [y for row, y in zip(rows, labels) if row[feature] < threshold]
            right = [y for row, y in zip(rows, labels) if not row[feature] < threshold]
            score = weighted_gini([left, right])
            if best is None or score < best[2]:
                best = (feature, threshold, score)
        feature += 1
    return best
