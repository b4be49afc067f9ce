"""You find a value's row with index, which gives the first row with that value. Pair each value
with its row before you sort."""

CARDS = ["attribute-list"]


def make_lists(rows, labels):
    lists = []
    for column in zip(*rows, strict=True):
        entries = [(value, labels[column.index(value)], column.index(value)) for value in column]
        lists.append(sorted(entries, key=lambda entry: entry[0]))
    return lists
