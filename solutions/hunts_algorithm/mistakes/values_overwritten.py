"""You write the bin numbers into the caller's list of values. Build a new list."""

CARDS = ["changing-arguments"]


def bin_values(values, edges):
    values[:] = [bisect_right(edges, value) for value in values]
    return values
