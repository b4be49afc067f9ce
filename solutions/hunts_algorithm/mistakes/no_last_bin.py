"""You leave out the values that are not below any edge. They belong in one more bin, after the last
edge."""

CARDS = ["binning"]


def bin_values(values, edges):
    return [bisect_right(edges, value) for value in values if edges and value < edges[-1]]
