"""You use row numbers as indices into a list as long as the node. Deep in a tree they have gaps, so
use a set or a dict."""

CARDS = ["sprint"]


def split_lists(lists, attribute, threshold):
    flags = [False] * len(lists[attribute])
    for value, _, row in lists[attribute]:
        flags[row] = value < threshold
    return tuple(
        [[e for e in entries if flags[e[2]] == side] for entries in lists] for side in (True, False)
    )
