"""You sort the values but leave the labels and row numbers where they were. Build whole entries
first, and then sort them."""

CARDS = ["attribute-list"]


def make_lists(rows, labels):
    lists = []
    for column in zip(*rows, strict=True):
        entries = [(value, labels[row], row) for row, value in enumerate(sorted(column))]
        lists.append(sorted(entries, key=lambda entry: entry[0]))
    return lists
