"""Your entries have no row number. It is what lets a split find the same row in the other lists."""

CARDS = ["attribute-list"]


def make_lists(rows, labels):
    lists = []
    for column in zip(*rows, strict=True):
        entries = [(value, labels[row]) for row, value in enumerate(column)]
        lists.append(sorted(entries, key=lambda entry: entry[0]))
    return lists
