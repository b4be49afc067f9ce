"""Your two sides have changed places. The rows below the threshold go left, and the left lists come
first."""

CARDS = ["split-threshold"]


def split_lists(lists, attribute, threshold):
    goes_left = {row for value, _, row in lists[attribute] if value < threshold}
    left = [[entry for entry in entries if entry[2] in goes_left] for entries in lists]
    right = [[entry for entry in entries if entry[2] not in goes_left] for entries in lists]
    return right, left
