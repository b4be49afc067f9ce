"""You give the last edge that a value is below. Its bin is set by the first such edge, so stop
there."""

CARDS = ["binning"]


def bin_values(values, edges):
    return [len(edges) - any(value < edge for edge in edges) for value in values]
