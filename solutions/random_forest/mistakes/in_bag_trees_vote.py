"""You ask the trees whose sample holds the row. Out of bag means the other ones."""

CARDS = ["out-of-bag"]


def _out_of_bag_votes(samples, predictions, row):
    return [says[row] for seen, says in zip(samples, predictions, strict=True) if row in seen]
