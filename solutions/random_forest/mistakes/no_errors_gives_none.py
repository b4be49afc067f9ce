"""You return None when no row is wrong. That error is 0.0: None is only for when no row has
voters."""

CARDS = ["out-of-bag"]


def out_of_bag_error(samples, predictions, labels):
    wrong = []
    for row, label in enumerate(labels):
        if votes := _out_of_bag_votes(samples, predictions, row):
            wrong.append(_winner(votes) != label)
    return sum(wrong) / len(wrong) if any(wrong) else None
