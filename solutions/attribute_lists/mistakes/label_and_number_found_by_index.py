"""You look up a row with rows.index, so equal rows all get the first one's label and number. Number
the rows as you walk along them."""

CARDS = ["attribute-list"]


def make_lists(rows, labels):
    lists = []
    for column in zip(*rows, strict=True):
        entries = [
            (value, labels[rows.index(rows[row])], rows.index(rows[row]))
            for row, value in enumerate(column)
        ]
        lists.append(sorted(entries, key=lambda entry: entry[0]))
    return lists
