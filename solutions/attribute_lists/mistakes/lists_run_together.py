"""Each of your sides is one flat list of entries. It must be a list of attribute lists, one for
each that you were given."""

CARDS = ["sprint"]


def split_lists(lists, attribute, threshold):
    goes_left = {row for value, _, row in lists[attribute] if value < threshold}
    left = [[entry for entry in entries if entry[2] in goes_left] for entries in lists]
    right = [[entry for entry in entries if entry[2] not in goes_left] for entries in lists]
    return [e for side in left for e in side], [e for side in right for e in side]
