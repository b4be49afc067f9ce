"""With no edges you return an empty list. There is then one bin, and every value is in bin 0."""

CARDS = ["binning"]


def bin_values(values, edges):
    return [bisect_right(edges, value) for value in values if edges]
