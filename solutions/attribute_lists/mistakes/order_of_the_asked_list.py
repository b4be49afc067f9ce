"""All your lists follow the order of the list that the question is about. Walk along each list
itself, so that it stays sorted by its own values."""

CARDS = ["sprint"]


def split_lists(lists, attribute, threshold):
    goes_left = {row for value, _, row in lists[attribute] if value < threshold}
    order = {entry[2]: index for index, entry in enumerate(lists[attribute])}
    lists = [sorted(entries, key=lambda entry: order[entry[2]]) for entries in lists]
    left = [[entry for entry in entries if entry[2] in goes_left] for entries in lists]
    right = [[entry for entry in entries if entry[2] not in goes_left] for entries in lists]
    return left, right
