"""You return a percentage. The share is a number from 0 to 1."""

CARDS = ["out-of-bag"]


def out_of_bag_error(samples, predictions, labels):
    wrong = []
    for row, label in enumerate(labels):
        if votes := _out_of_bag_votes(samples, predictions, row):
            wrong.append(_winner(votes) != label)
    return 100 * sum(wrong) / len(wrong) if wrong else None
