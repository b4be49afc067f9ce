"""You stop at the first row that has no voters. Skip it, and go on to the next."""

CARDS = ["out-of-bag"]


def out_of_bag_error(samples, predictions, labels):
    wrong = []
    for row, label in enumerate(labels):
        if votes := _out_of_bag_votes(samples, predictions, row):
            wrong.append(_winner(votes) != label)
        else:
            break
    return sum(wrong) / len(wrong) if wrong else None
