"""You match entries between the lists by their values, but each list holds another attribute. Match
them by row number."""

CARDS = ["sprint"]


def split_lists(lists, attribute, threshold):
    goes_left = {value for value, _, _ in lists[attribute] if value < threshold}
    left = [[entry for entry in entries if entry[0] in goes_left] for entries in lists]
    right = [[entry for entry in entries if entry[0] not in goes_left] for entries in lists]
    return left, right
