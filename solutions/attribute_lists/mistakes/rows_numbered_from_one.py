"""Your row numbers start at 1. The row number of rows[i] is i."""

CARDS = ["attribute-list"]


def make_lists(rows, labels):
    lists = []
    for column in zip(*rows, strict=True):
        entries = [(value, labels[row], row + 1) for row, value in enumerate(column)]
        lists.append(sorted(entries, key=lambda entry: entry[0]))
    return lists
