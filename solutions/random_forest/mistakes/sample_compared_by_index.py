"""You look only at one item of each sample. A tree has seen a row if its number is anywhere in the
sample."""

CARDS = ["out-of-bag"]


def _out_of_bag_votes(samples, predictions, row):
    return [says[row] for seen, says in zip(samples, predictions, strict=True) if seen[row] != row]
