"""You let every tree vote, even those that learnt from the row, which flatters the forest. Ask only
the trees whose sample lacks it."""

CARDS = ["out-of-bag"]


def _out_of_bag_votes(samples, predictions, row):
    return [says[row] for says in predictions]
