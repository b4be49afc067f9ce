"""You count each tree's answer as right or wrong. Hold the vote first, and score only its winner,
once for each row."""

CARDS = ["out-of-bag"]


def out_of_bag_error(samples, predictions, labels):
    wrong = []
    for row, label in enumerate(labels):
        if votes := _out_of_bag_votes(samples, predictions, row):
            wrong += [vote != label for vote in votes]
    return sum(wrong) / len(wrong) if wrong else None
