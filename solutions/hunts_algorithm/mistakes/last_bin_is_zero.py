"""A value that is below no edge falls back to bin 0. It belongs in the last bin, whose number is
the number of edges."""

CARDS = ["binning"]


def bin_values(values, edges):
    return [bisect_right(edges, value) % max(len(edges), 1) for value in values]
