"""Once any tree has not seen a row, you let the whole forest vote on it. Only the trees that never
saw it may vote."""

CARDS = ["out-of-bag"]


def _out_of_bag_votes(samples, predictions, row):
    return [] if all(row in seen for seen in samples) else [says[row] for says in predictions]
