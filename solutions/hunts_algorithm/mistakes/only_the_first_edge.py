"""Your bins stop at 1. Go on past every edge that the value has reached."""

CARDS = ["binning"]


def bin_values(values, edges):
    return [bisect_right(edges[:1], value) for value in values]
