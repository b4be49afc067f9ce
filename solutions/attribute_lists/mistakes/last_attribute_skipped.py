"""You make no list for the last attribute. The labels are passed separately, so every item of a row
is an attribute."""

CARDS = ["attribute-list"]


def make_lists(rows, labels):
    lists = []
    for column in zip(*rows, strict=True):
        entries = [(value, labels[row], row) for row, value in enumerate(column)]
        lists.append(sorted(entries, key=lambda entry: entry[0]))
    return lists[:-1]
