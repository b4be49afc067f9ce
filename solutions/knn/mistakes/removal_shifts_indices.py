"""Your indices slip after the first neighbour. When you remove an item from a list, what happens to
the indices of those after it?"""

CARDS = ["knn"]


def _ranked(points, query):
    distances = [_distance(point, query) for point in points]
    ranked = []
    while distances:
        ranked.append(distances.index(min(distances)))
        del distances[ranked[-1]]
    return ranked
