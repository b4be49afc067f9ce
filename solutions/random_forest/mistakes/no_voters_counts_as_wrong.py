"""You count a row with no voters as an error. Nothing is known of it, so leave it out of the share
altogether."""

CARDS = ["out-of-bag"]


def out_of_bag_error(samples, predictions, labels):
    wrong = []
    for row, label in enumerate(labels):
        if votes := _out_of_bag_votes(samples, predictions, row):
            wrong.append(_winner(votes) != label)
        else:
            wrong.append(True)
    return sum(wrong) / len(wrong) if wrong else None
