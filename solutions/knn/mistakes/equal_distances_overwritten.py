"""Of the points at one distance, you keep only the last. A dictionary holds one value for each key,
so distances make poor keys."""

CARDS = ["knn-ties"]


def _ranked(points, query):
    by_distance = {_distance(point, query): index for index, point in enumerate(points)}
    return [by_distance[distance] for distance in sorted(by_distance)]
