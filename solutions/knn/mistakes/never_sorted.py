"""You return the first k indices, wherever the points lie. If you do sort, check what you sort by,
and remember that sorted() gives a new list and leaves the old one as it was."""

CARDS = ["knn"]


def _ranked(points, query):
    return list(range(len(points)))
