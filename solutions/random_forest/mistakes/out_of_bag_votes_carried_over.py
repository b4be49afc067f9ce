"""The votes on one row still count on the next. Start a new list of votes for each row."""

CARDS = ["out-of-bag", "shared-state"]


def out_of_bag_error(samples, predictions, labels):
    wrong, votes = [], []
    for row, label in enumerate(labels):
        votes += _out_of_bag_votes(samples, predictions, row)
        if votes:
            wrong.append(_winner(votes) != label)
    return sum(wrong) / len(wrong) if wrong else None
