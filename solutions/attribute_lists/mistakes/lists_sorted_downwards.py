"""Your lists start with the largest value. Sort each in increasing order."""

CARDS = ["attribute-list"]


def make_lists(rows, labels):
    lists = []
    for column in zip(*rows, strict=True):
        entries = [(value, labels[row], row) for row, value in enumerate(column)]
        lists.append(sorted(entries, key=lambda entry: entry[0], reverse=True))
    return lists
