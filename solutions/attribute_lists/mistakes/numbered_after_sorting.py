"""You number the entries after sorting them. A row number says which row of the table an entry came
from, so it must be the same in every list."""

CARDS = ["attribute-list", "sprint"]


def make_lists(rows, labels):
    orders = [sorted(enumerate(column), key=lambda e: e[1]) for column in zip(*rows, strict=True)]
    return [
        [(value, labels[row], place) for place, (row, value) in enumerate(order)]
        for order in orders
    ]
