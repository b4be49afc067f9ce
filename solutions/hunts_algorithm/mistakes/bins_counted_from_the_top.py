"""You count the edges above each value. Count those that it has reached, so that the lowest values
get bin 0."""

CARDS = ["binning"]


def bin_values(values, edges):
    return [len(edges) - bisect_right(edges, value) for value in values]
