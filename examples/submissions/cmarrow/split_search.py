from gini import weighted_gini


def try_split(rows, labels, feature, threshold):
    below, above = [], []
    for i in range(len(rows)):
        if rows[i][feature] < threshold:
            below.append(labels[i])
        else:
            above.append(labels[i])
    return weighted_gini([below, above])


def best_split(rows, labels):
    if len(rows) == 0:
        return None
    answer, lowest = None, 2
    for feature in range(len(rows[0])):
        seen = sorted(set(row[feature] for row in rows))
        for i in range(1, len(seen)):
            impurity = try_split(rows, labels, feature, seen[i])
            if impurity < lowest:
                answer, lowest = (feature, seen[i], impurity), impurity
    return answer
