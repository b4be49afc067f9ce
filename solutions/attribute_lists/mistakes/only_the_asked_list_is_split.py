"""You split only the list that the question is about. Every list must be split, by the row numbers
that went left."""

CARDS = ["sprint"]


def split_lists(lists, attribute, threshold):
    goes_left = {row for value, _, row in lists[attribute] if value < threshold}
    left = [[entry for entry in entries if entry[2] in goes_left] for entries in [lists[attribute]]]
    right = [
        [entry for entry in entries if entry[2] not in goes_left] for entries in [lists[attribute]]
    ]
    return left, right
