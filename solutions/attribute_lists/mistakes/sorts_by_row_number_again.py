"""You sort the lists again, by value and row number, which reorders equal values. Picking entries
out in order keeps each list sorted."""

CARDS = ["sprint"]


def split_lists(lists, attribute, threshold):
    goes_left = {row for value, _, row in lists[attribute] if value < threshold}
    left = [[entry for entry in entries if entry[2] in goes_left] for entries in lists]
    right = [[entry for entry in entries if entry[2] not in goes_left] for entries in lists]
    return tuple(
        [sorted(entries, key=lambda e: (e[0], e[2])) for entries in side] for side in (left, right)
    )
