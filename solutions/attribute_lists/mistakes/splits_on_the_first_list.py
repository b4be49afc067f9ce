"""You always ask the question of the first list. Ask it of lists[attribute]."""

CARDS = ["sprint"]


def split_lists(lists, attribute, threshold):
    goes_left = {row for value, _, row in lists[0] if value < threshold}
    left = [[entry for entry in entries if entry[2] in goes_left] for entries in lists]
    right = [[entry for entry in entries if entry[2] not in goes_left] for entries in lists]
    return left, right
