"""The search behind your CART tree chooses the highest weighted Gini. Impurity is a cost, so the
lowest wins."""

CARDS = ["cart", "best-split"]


def _gini_split(rows, labels):
    def cost(question):
        return sum(_size_times_gini(side) for _, side in _divide(rows, labels, *question))

    questions = [
        (feature, threshold)
        for feature, column in enumerate(zip(*rows, strict=True))
        for threshold in sorted(set(column) - {min(column)})
    ]
    return (*max(questions, key=cost), None) if questions else None
