"""Only the last coordinate counts in your distance. Does your loop add to the total each time, or
replace it?"""

CARDS = ["euclidean-distance"]


def _distance(point, query):
    return abs(point[-1] - query[-1])
