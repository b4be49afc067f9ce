"""One row with no voters makes you return None. Skip that row: None is only for when no row is
left."""

CARDS = ["out-of-bag"]


def out_of_bag_error(samples, predictions, labels):
    wrong = []
    for row, label in enumerate(labels):
        if votes := _out_of_bag_votes(samples, predictions, row):
            wrong.append(_winner(votes) != label)
    return sum(wrong) / len(wrong) if len(wrong) == len(labels) else None
