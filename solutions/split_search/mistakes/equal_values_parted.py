"""You cut the sorted rows between two equal values. No threshold can do that, so the score that you
report is not the score of your question."""

CARDS = ["split-threshold", "split-ties"]


def _splits(rows, labels):
    for feature in _features(rows):
        order = sorted(range(len(rows)), key=[row[feature] for row in rows].__getitem__)
        ranked = [labels[index] for index in order]
        for cut in range(1, len(rows)):
            yield feature, rows[order[cut]][feature], _score(ranked[:cut], ranked[cut:])
