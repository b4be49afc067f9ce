from gini import weighted_gini


def best_split(rows, labels):
    order = sorted(range(len(rows)), key=lambda i: rows[i][0])
    ranked = [labels[i] for i in order]
    options = []
    for cut in range(1, len(order)):
        if rows[order[cut - 1]][0] != rows[order[cut]][0]:
            options.append((weighted_gini([ranked[:cut], ranked[cut:]]), rows[order[cut]][0]))
    if options:
        score, threshold = min(options)
        return 0, threshold, score
    return None
