"""One value can add several bins to your list. Stop at the first edge that it is below."""

CARDS = ["binning"]


def bin_values(values, edges):
    bins = []
    for value in values:
        bins += [index for index, edge in enumerate(edges) if value < edge] or [len(edges)]
    return bins
