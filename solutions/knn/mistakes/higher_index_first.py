"""At equal distance you put the higher index first. Look for a reversed list, or a <= that lets a
later point replace an earlier one."""

CARDS = ["knn-ties"]


def _ranked(points, query):
    return sorted(range(len(points)), key=lambda i: (_distance(points[i], query), -i))
