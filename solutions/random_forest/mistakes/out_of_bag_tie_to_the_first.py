"""In a tied out-of-bag vote you take the label that was voted for first. Settle it as forest_vote
does: the smallest wins."""

CARDS = ["out-of-bag", "forest-vote"]


def out_of_bag_error(samples, predictions, labels):
    wrong = []
    for row, label in enumerate(labels):
        if votes := _out_of_bag_votes(samples, predictions, row):
            wrong.append(max(votes, key=votes.count) != label)
    return sum(wrong) / len(wrong) if wrong else None
