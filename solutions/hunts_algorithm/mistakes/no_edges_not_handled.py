"""You look up an edge even when there is none. With no edges, every value is in bin 0."""

CARDS = ["binning", "input-checks"]


def bin_values(values, edges):
    return [len(edges) if value >= edges[-1] else bisect_right(edges, value) for value in values]
