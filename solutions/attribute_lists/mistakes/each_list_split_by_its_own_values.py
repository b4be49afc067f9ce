"""You compare every list's values with the threshold. Only lists[attribute] answers the question:
the other lists must follow its row numbers."""

CARDS = ["sprint", "attribute-list"]


def split_lists(lists, attribute, threshold):
    left = [[entry for entry in entries if entry[0] < threshold] for entries in lists]
    return left, [[entry for entry in entries if entry[0] >= threshold] for entries in lists]
