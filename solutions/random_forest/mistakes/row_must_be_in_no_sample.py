"""You use only rows that no tree saw. Ask each tree separately: it votes if its own sample lacks
the row."""

CARDS = ["out-of-bag"]


def _out_of_bag_votes(samples, predictions, row):
    return [] if any(row in seen for seen in samples) else [says[row] for says in predictions]
