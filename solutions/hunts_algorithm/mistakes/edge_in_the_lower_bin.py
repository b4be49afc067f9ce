"""You put a value that equals an edge in the lower bin. Each edge is the first value of the higher
one."""

CARDS = ["binning"]


def bin_values(values, edges):
    return [sum(edge < value for edge in edges) for value in values]
