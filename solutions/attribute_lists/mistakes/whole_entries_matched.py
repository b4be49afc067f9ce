"""You look for the same entry in the other lists, where the row has another value. Match by row
number alone."""

CARDS = ["sprint"]


def split_lists(lists, attribute, threshold):
    goes_left = {entry for entry in lists[attribute] if entry[0] < threshold}
    left = [[entry for entry in entries if entry in goes_left] for entries in lists]
    right = [[entry for entry in entries if entry not in goes_left] for entries in lists]
    return left, right
