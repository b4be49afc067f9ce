"""Rows whose value equals the threshold reach neither side. Whatever does not go left goes
right."""

CARDS = ["split-threshold"]


def split_lists(lists, attribute, threshold):
    goes_left = {row for value, _, row in lists[attribute] if value < threshold}
    goes_right = {row for value, _, row in lists[attribute] if value > threshold}
    left = [[entry for entry in entries if entry[2] in goes_left] for entries in lists]
    right = [[entry for entry in entries if entry[2] in goes_right] for entries in lists]
    return left, right
