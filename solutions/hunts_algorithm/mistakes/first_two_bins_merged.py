"""You give the index of the last edge that a value has reached. Bin 1 starts at the first edge, so
count the edges reached."""

CARDS = ["binning"]


def bin_values(values, edges):
    return [max(bisect_right(edges, value) - 1, 0) for value in values]
