"""Among equal values you put the higher row number first. The lower one must come first."""

CARDS = ["attribute-list"]


def make_lists(rows, labels):
    lists = []
    for column in zip(*rows, strict=True):
        entries = [(value, labels[row], row) for row, value in enumerate(column)]
        lists.append(sorted(entries, key=lambda entry: (entry[0], -entry[2])))
    return lists
