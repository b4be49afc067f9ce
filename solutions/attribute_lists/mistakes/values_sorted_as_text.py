"""You sort the values as text, where '10' comes before '2'. Sort the numbers themselves."""

CARDS = ["attribute-list"]


def make_lists(rows, labels):
    lists = []
    for column in zip(*rows, strict=True):
        entries = [(value, labels[row], row) for row, value in enumerate(column)]
        lists.append(sorted(entries, key=lambda entry: str(entry[0])))
    return lists
