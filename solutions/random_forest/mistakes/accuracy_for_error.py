"""You return the share of rows that are right. The error is the share that are wrong."""

CARDS = ["out-of-bag"]


def out_of_bag_error(samples, predictions, labels):
    wrong = []
    for row, label in enumerate(labels):
        if votes := _out_of_bag_votes(samples, predictions, row):
            wrong.append(_winner(votes) == label)
    return sum(wrong) / len(wrong) if wrong else None
