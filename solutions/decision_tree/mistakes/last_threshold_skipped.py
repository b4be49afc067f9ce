"""The search behind your CART tree skips the last threshold of each feature. The largest value
alone on the right is a question too."""

CARDS = ["cart", "best-split"]


def _gini_split(rows, labels):
    def cost(question):
        return sum(_size_times_gini(side) for _, side in _divide(rows, labels, *question))

    questions = [
        (feature, threshold)
        for feature, column in enumerate(zip(*rows, strict=True))
        for threshold in sorted(set(column) - {min(column)})[:-1]
    ]
    return (*min(questions, key=cost), None) if questions else None
