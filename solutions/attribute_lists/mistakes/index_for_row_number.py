"""You record the entries' indices in the sorted list. Record the row numbers that they hold, which
may have gaps."""

CARDS = ["sprint"]


def split_lists(lists, attribute, threshold):
    goes_left = {index for index, (value, _, _) in enumerate(lists[attribute]) if value < threshold}
    left = [[entry for entry in entries if entry[2] in goes_left] for entries in lists]
    right = [[entry for entry in entries if entry[2] not in goes_left] for entries in lists]
    return left, right
