"""You match entries between the lists by their labels, which many rows share. Match them by row
number, the third item."""

CARDS = ["sprint"]


def split_lists(lists, attribute, threshold):
    goes_left = {label for value, label, _ in lists[attribute] if value < threshold}
    left = [[entry for entry in entries if entry[1] in goes_left] for entries in lists]
    right = [[entry for entry in entries if entry[1] not in goes_left] for entries in lists]
    return left, right
