"""When two points are equally far, you give the first one's index twice. list.index always finds
the first match, so keep each index with its distance instead of looking it up."""

CARDS = ["knn-ties"]


def _ranked(points, query):
    distances = [_distance(point, query) for point in points]
    return [distances.index(distance) for distance in sorted(distances)]
