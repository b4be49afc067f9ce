"""You round the error. Return every digit: later steps compare these numbers, and rounding makes
different ones equal."""

CARDS = ["out-of-bag"]


def out_of_bag_error(samples, predictions, labels):
    wrong = []
    for row, label in enumerate(labels):
        if votes := _out_of_bag_votes(samples, predictions, row):
            wrong.append(_winner(votes) != label)
    return round(sum(wrong) / len(wrong), 3) if wrong else None
