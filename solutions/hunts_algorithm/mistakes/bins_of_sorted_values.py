"""You bin the values in sorted order. Each bin number must stay at the index of its own value."""

CARDS = ["binning"]


def bin_values(values, edges):
    return [bisect_right(edges, value) for value in sorted(values)]
