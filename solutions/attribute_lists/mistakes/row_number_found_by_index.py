"""You find a row's number with rows.index, which gives the first equal row. Number the rows as you
walk along them."""

CARDS = ["attribute-list"]


def make_lists(rows, labels):
    lists = []
    for column in zip(*rows, strict=True):
        entries = [(value, labels[row], rows.index(rows[row])) for row, value in enumerate(column)]
        lists.append(sorted(entries, key=lambda entry: entry[0]))
    return lists
