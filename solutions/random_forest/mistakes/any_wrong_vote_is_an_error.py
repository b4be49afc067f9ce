"""You count a row as wrong when any voter is. Only the winner of the vote matters."""

CARDS = ["out-of-bag"]


def out_of_bag_error(samples, predictions, labels):
    wrong = []
    for row, label in enumerate(labels):
        if votes := _out_of_bag_votes(samples, predictions, row):
            wrong.append(any(vote != label for vote in votes))
    return sum(wrong) / len(wrong) if wrong else None
