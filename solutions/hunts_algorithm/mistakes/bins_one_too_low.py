"""Your bin numbers are one too low. A value's bin is the number of edges that it has reached."""

CARDS = ["binning"]


def bin_values(values, edges):
    return [bisect_right(edges, value) - 1 for value in values]
