"""Your split sends the larger values left. The question is `value < threshold`, and yes goes
left."""

CARDS = ["split-threshold"]


def split_lists(lists, attribute, threshold):
    goes_left = {row for value, _, row in lists[attribute] if value > threshold}
    left = [[entry for entry in entries if entry[2] in goes_left] for entries in lists]
    right = [[entry for entry in entries if entry[2] not in goes_left] for entries in lists]
    return left, right
