"""You add the differences before you square them, so a step up cancels a step to the left. Check
your brackets."""

CARDS = ["euclidean-distance"]


def _distance(point, query):
    return (sum(point) - sum(query)) ** 2
