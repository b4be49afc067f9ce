"""You sort whole entries, so equal values end up in the order of their labels. Sort by the value
alone, and the rows keep their order."""

CARDS = ["attribute-list"]


def make_lists(rows, labels):
    return [
        sorted((value, labels[row], row) for row, value in enumerate(column))
        for column in zip(*rows, strict=True)
    ]
