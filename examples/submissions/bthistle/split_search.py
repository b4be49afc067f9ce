import numpy as np
from gini import weighted_gini


def best_split(rows, labels):
    table, targets = np.array(rows), np.array(labels)
    scores = {
        (j, cut.item()): weighted_gini([targets[x < cut].tolist(), targets[x >= cut].tolist()])
        for j, x in enumerate(table.T)
        for cut in np.unique(x)[1:]
    }
    if not scores:
        return None
    winner = min(scores, key=scores.get)
    return (*winner, scores[winner])
