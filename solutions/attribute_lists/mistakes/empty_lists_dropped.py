"""A side with no rows gets no lists from you. It still needs one empty list for each attribute."""

CARDS = ["sprint"]


def split_lists(lists, attribute, threshold):
    goes_left = {row for value, _, row in lists[attribute] if value < threshold}
    left = [[entry for entry in entries if entry[2] in goes_left] for entries in lists]
    right = [[entry for entry in entries if entry[2] not in goes_left] for entries in lists]
    return list(filter(None, left)), list(filter(None, right))
