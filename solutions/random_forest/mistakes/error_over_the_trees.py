"""You divide by the number of trees. The error is a share of the rows that had voters."""

CARDS = ["out-of-bag"]


def out_of_bag_error(samples, predictions, labels):
    wrong = []
    for row, label in enumerate(labels):
        if votes := _out_of_bag_votes(samples, predictions, row):
            wrong.append(_winner(votes) != label)
    return sum(wrong) / len(samples) if wrong else None
