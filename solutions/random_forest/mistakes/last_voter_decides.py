"""You keep only the last tree that never saw the row. Collect the answers of all such trees, and
let them vote."""

CARDS = ["out-of-bag"]


def out_of_bag_error(samples, predictions, labels):
    wrong = []
    for row, label in enumerate(labels):
        if votes := _out_of_bag_votes(samples, predictions, row):
            wrong.append(votes[-1] != label)
    return sum(wrong) / len(wrong) if wrong else None
