"""You cut every list at the same position, but each is sorted by a different attribute. Use the row
numbers to see which entries belong together."""

CARDS = ["sprint", "attribute-list"]


def split_lists(lists, attribute, threshold):
    cut = sum(value < threshold for value, _, _ in lists[attribute])
    return [entries[:cut] for entries in lists], [entries[cut:] for entries in lists]
