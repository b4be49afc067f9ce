"""Your lists are still in the order of the rows. Each must be sorted by its own values, once,
here."""

CARDS = ["attribute-list", "sliq"]


def make_lists(rows, labels):
    return [
        [(column[row], labels[row], row) for row in range(len(rows))]
        for column in zip(*rows, strict=True)
    ]
