"""Your bins are numbered from 1. The values below the first edge are in bin 0."""

CARDS = ["binning"]


def bin_values(values, edges):
    return [bisect_right(edges, value) + 1 for value in values]
