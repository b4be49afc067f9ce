"""Each of your lists also holds the entries of the attributes before it. Start a new list for each
attribute."""

CARDS = ["attribute-list", "shared-state"]


def make_lists(rows, labels):
    lists, entries = [], []
    for column in zip(*rows, strict=True):
        entries += [(value, labels[row], row) for row, value in enumerate(column)]
        lists.append(sorted(entries, key=lambda entry: entry[0]))
    return lists
