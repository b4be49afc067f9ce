"""With no row out of bag you return 0, which would claim a perfect forest. Nothing was measured, so
return None."""

CARDS = ["out-of-bag"]


def out_of_bag_error(samples, predictions, labels):
    wrong = []
    for row, label in enumerate(labels):
        if votes := _out_of_bag_votes(samples, predictions, row):
            wrong.append(_winner(votes) != label)
    return sum(wrong) / len(wrong) if wrong else 0.0
