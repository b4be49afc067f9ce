"""When no row has voters, you divide by 0. Return None in that case."""

CARDS = ["out-of-bag", "input-checks"]


def out_of_bag_error(samples, predictions, labels):
    wrong = []
    for row, label in enumerate(labels):
        if votes := _out_of_bag_votes(samples, predictions, row):
            wrong.append(_winner(votes) != label)
    return sum(wrong) / len(wrong)
