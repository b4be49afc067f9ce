"""You divide a side's counts by the size of the whole list. Within a side, a label's share is of
that side's entries."""

CARDS = ["gini-split"]


def _score(below, totals):
    sides = (below, totals - below)
    return (
        sum(
            side.total() * (1 - sum((n / totals.total()) ** 2 for n in side.values()))
            for side in sides
        )
        / totals.total()
    )
