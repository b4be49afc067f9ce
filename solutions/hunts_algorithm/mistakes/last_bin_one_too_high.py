"""Your last bin's number is one too high. With bins numbered from 0, it equals the number of
edges."""

CARDS = ["binning"]


def bin_values(values, edges):
    return [bisect_right(edges, value) + all(value >= edge for edge in edges) for value in values]
