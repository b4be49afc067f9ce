"""Values from the last edge up share a bin with those below it. n edges make n + 1 bins."""

CARDS = ["binning"]


def bin_values(values, edges):
    return [min(bisect_right(edges, value), max(len(edges) - 1, 0)) for value in values]
