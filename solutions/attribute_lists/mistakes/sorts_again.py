"""You sort the lists again after splitting, which reorders equal values. Picking entries out of a
sorted list leaves them sorted already."""

CARDS = ["sprint", "sliq"]


def split_lists(lists, attribute, threshold):
    goes_left = {row for value, _, row in lists[attribute] if value < threshold}
    left = [[entry for entry in entries if entry[2] in goes_left] for entries in lists]
    right = [[entry for entry in entries if entry[2] not in goes_left] for entries in lists]
    return [*map(sorted, left)], [*map(sorted, right)]
